#include "scree/files/saves/share_code.hpp"

#include "scree/files/disk.hpp"
#include "scree/files/scenes/scene_file.hpp"
#include "support/catch.hpp"
#include "support/desk.hpp"

namespace scree::test {
namespace {

World world_in(const std::string& code) {
    return std::get<Save>(read_share_code(code, "code")).contents.end->world.restore();
}

}  // namespace

TEST_CASE("A shared world has its atoms, bodies and joints, in a short text") {
    const std::string name = GENERATE("lift", "steam_engine", "dye_tank");
    Lab lab(builtin_scene(name, *materials_with()));
    const std::string code = share_code(lab.sandbox());
    CHECK(code.size() < 6000);
    const World world =
        world_in("Try https://example.org/#" + code.substr(0, 70) + "\r\n " + code.substr(70) + ", it is fun");
    validate(world);
    CHECK(world.bodies.size() == lab.world().bodies.size());
    CHECK(world.joints.size() == lab.world().joints.size());
    int differences = 0;
    world.grid.bounds().for_each([&](Point cell) {
        const auto essence = [&](const World& each) {
            const Atom atom = each.grid.get(cell);
            return std::tuple((*each.materials)[atom.material].name, atom.heat, atom.extras.tint);
        };
        differences += essence(world) == essence(lab.world()) ? 0 : 1;
    });
    CHECK(differences == 0);
}

TEST_CASE("A code brings the mods that it needs, and no others") {
    Lab lab({32, 32},
            {.materials =
                 "[material.slime]\nbehavior = 'liquid'\n[material.unused]\n[material.sand]\ndensity = 7"});
    const World world =
        world_in(share_code(lab.box("slime", {0, 0}, {4, 4}).box("sand", {9, 9}, {1, 1}).sandbox()));
    CHECK(count_of(world, "slime") == 16);
    CHECK(world.materials->catalogue()->find("sand")->density == 7);
    CHECK(world.materials->catalogue()->find("unused") == nullptr);
}

TEST_CASE("A code may be broken anywhere, and a challenge brings what its goals name") {
    Scene scene{.size = {32, 32}};
    scene.challenge.goals.push_back({.material = "slime", .area = {0, 0, 8, 8}});
    std::string broken;
    for (const char letter : share_code(Lab(scene, {.materials = "[material.slime]"}).sandbox()))
        broken += {letter, '\n'};
    CHECK(world_in(broken).materials->find("slime"));
}

TEST_CASE("A damaged code is refused by name") {
    const std::string code = share_code(Lab({32, 32}).box("sand", {0, 0}, {4, 4}).sandbox());
    const auto refusal = [](const std::string& text) {
        return refusal_of([&] { read_share_code(text, "the link"); });
    };
    CHECK(mentions(refusal(code.substr(0, 90)), "cut short"));
    CHECK(mentions(refusal(code.substr(0, 90) + code.substr(94)), "the link"));
    CHECK(mentions(refusal(code.substr(0, 90) + std::string(3 << 20, 'A') + ".end"), "million"));
    CHECK(mentions(refusal_of([] { share_code(Lab({4096, 16}).sandbox()); }), "as a file"));
}

TEST_CASE("A pasted code opens a world or puts down a selection, and the stored sample still does") {
    const Folder home;
    Desk desk(home);
    Lab lab({32, 32});
    desk.session.paste(share_code(copy_from(lab.box("brick", {0, 0}, {4, 4}).world(), {0, 0, 8, 8})));
    desk.drag({50, 50}, {50, 50});
    CHECK(desk.count("brick") == 16);
    desk.session.paste(read_file(SCREE_SOURCE_DIR "/tests/samples/version-2/code.txt", SIZE_MAX));
    CHECK(desk.session.game.timeline().sandbox().scene().title == "Lift");
    desk.session.game.undo();
    CHECK(desk.count("brick") == 16);
}

}  // namespace scree::test
