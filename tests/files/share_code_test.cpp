#include "scree/files/saves/share_code.hpp"

#include <fmt/format.h>

#include "scree/files/disk.hpp"
#include "scree/files/scenes/scene_file.hpp"
#include "scree/world/census.hpp"
#include "support/catch.hpp"
#include "support/desk.hpp"
#include "support/random_scene.hpp"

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

TEST_CASE("Any temperatures come through a code exactly") {
    const int seed = GENERATE(range(0, seeds(3)));
    Random random(seed);
    Clip clip{MaterialTable::of(materials_with()), Raster<Atom>({23, 17})};
    for (Atom& atom : clip.atoms.values()) {
        atom.material = clip.materials->id_of(random.one_in(4) ? "wall" : "brick");
        atom.heat = to_heat(random.one_in(2) ? random.between(-273, 3700) : random.one_in(2) ? -273.15 : 3700);
    }
    const Clip shared = std::get<Clip>(read_share_code(share_code(clip), "code"));
    CHECK(std::ranges::equal(shared.atoms.values(), clip.atoms.values(), {}, &Atom::heat, &Atom::heat));
}

TEST_CASE("A running engine that is shared goes on running", "[long]") {
    Lab source(builtin_scene("steam_engine", *materials_with()));
    while (source.world().tick < 1000) source.sandbox().tick();
    Workers workers(1);
    Sandbox shared(*std::get<Save>(read_share_code(share_code(source.sandbox()), "code")).contents.end,
                   workers);
    const Body flywheel = source.world().bodies.back();
    CHECK(count_atoms(shared.world()) == count_atoms(source.world()));
    const auto turn_of = [](Sandbox& sandbox) {
        float turn = 0;
        for (int tick = 0; tick < 400; ++tick) {
            sandbox.tick();
            turn += sandbox.world().bodies.back().motion.spin;
        }
        return turn;
    };
    const float shared_turn = turn_of(shared);
    CHECK(shared.world().bodies.back().atom_count == flywheel.atom_count);
    CHECK(std::abs(shared_turn / turn_of(source.sandbox()) - 1) < 0.15F);
}

TEST_CASE("A diving bell keeps its air through any number of shares") {
    Workers workers(1);
    auto snapshot =
        decode(read_file(SCREE_SOURCE_DIR "/tests/samples/version-2/diving_bell.scree", SIZE_MAX), "bell").end;
    const Chamber first = snapshot->world.state.air.chambers.at(0);
    for (int share = 0; share < 3; ++share) {
        const Sandbox sender(*snapshot, workers);
        Sandbox receiver(*std::get<Save>(read_share_code(share_code(sender), "code")).contents.end, workers);
        for (int tick = 0; tick < 200; ++tick) receiver.tick();
        ImageMaker images;
        snapshot = std::make_shared<const Snapshot>(receiver.snapshot(images));
        CHECK(receiver.world().air.chambers.at(0).gas.air == first.gas.air);
        CHECK(std::abs(receiver.world().air.chambers.at(0).volume - first.volume) <= first.volume / 100);
    }
}

TEST_CASE("A code opens after mail, a link, a page or an editor has had it") {
    const std::string code =
        GENERATE(share_code(Lab(builtin_scene("lift", *materials_with())).sandbox()),
                 read_file(SCREE_SOURCE_DIR "/tests/samples/version-2/code.txt", SIZE_MAX));
    const auto rewritten = [&](const std::string& text, const std::function<std::string(char, int)>& rewrite) {
        std::string result;
        for (int index = 0; const char letter : text) result += rewrite(letter, index++);
        return result;
    };
    const auto escaped = [&](const std::string& text, const char* form) {
        return rewritten(text, [&](char letter, int) {
            return std::isalnum(letter) != 0 ? std::string{letter}
                                             : fmt::format(fmt::runtime(form), int{letter});
        });
    };
    const auto wrapped = [&](const std::string& text, const std::string& line_end) {
        return rewritten(text,
                         [&](char letter, int index) { return letter + (index % 72 == 71 ? line_end : ""); });
    };
    const std::map<std::string, std::string> forms{
        {"capital", "S" + code.substr(1)},
        {"UTF-16", "\xFF\xFE" + rewritten(code, [](char letter, int) { return std::string{letter, '\0'}; })},
        {"link", "https://example.org/%23" + escaped(code, "%{:02X}")},
        {"redirected link", escaped(escaped(code, "%{:02x}"), "%{:02X}")},
        {"query", rewritten(code, [](char letter, int) { return std::string{letter == '+' ? ' ' : letter}; })},
        {"quoted-printable", wrapped(escaped(code, "={:02X}"), "=\r\n")},
        {"reply", "> " + wrapped(code, "\n> > ")},
        {"page", "<p>" + escaped(code, "&#x{:X};") + "</p>"},
        {"page with breaks", wrapped(code, "<br>&gt;&nbsp;")},
        {"JSON", escaped(code, "\\u{:04X}")},
        {"JSON with breaks",
         wrapped(rewritten(code,
                           [](char letter, int) { return (letter == '/' ? "\\" : "") + std::string{letter}; }),
                 "\\n")},
        {"zero-width spaces", wrapped(code, "\u200B")}};
    for (const auto& [name, text] : forms) {
        INFO(name);
        CHECK(count_atoms(world_in(text)) == count_atoms(world_in(code)));
    }
}

TEST_CASE("A code brings a material that a mod started afresh without the built-in one's reactions") {
    Lab lab({40, 40}, {.materials = "[material.quicklime]\nbase = false"});
    const World world =
        world_in(share_code(lab.box("water", {0, 30}, {9, 9}).box("quicklime", {}, {5, 5}).sandbox()));
    const MaterialId quicklime = world.materials->id_of("quicklime");
    const MaterialId water = world.materials->id_of("water");
    for (const Reaction* each :
         {world.materials->reaction(quicklime, water), world.materials->reaction(water, quicklime)})
        CHECK((each == nullptr || !each->chance.possible()));
    CHECK((*world.materials)[quicklime].behavior == Behavior::Solid);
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
    CHECK(world_in(broken).materials->catalogue()->find("slime") != nullptr);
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
    for (int paste = 0; paste < 2; ++paste) {
        desk.session.paste(read_file(SCREE_SOURCE_DIR "/tests/samples/version-2/code.txt", SIZE_MAX));
        CHECK(desk.session.game.timeline().sandbox().scene().title == "Lift");
        desk.session.game.undo();
        CHECK(desk.count("brick") == 16);
    }
}

}  // namespace scree::test
