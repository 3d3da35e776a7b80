#include "scree/files/saves/world_file.hpp"

#include <sys/resource.h>

#include <csignal>

#include "scree/files/disk.hpp"
#include "scree/files/materials/material_file.hpp"
#include "scree/files/opening.hpp"
#include "scree/files/scenes/scene_file.hpp"
#include "scree/files/settings.hpp"
#include "scree/world/census.hpp"
#include "support/catch.hpp"
#include "support/folder.hpp"
#include "support/lab.hpp"

namespace scree::test {
namespace {

const std::filesystem::path samples = SCREE_SOURCE_DIR "/tests/samples";

std::string save_of(const Scene& scene, int ticks, const std::string& materials = "") {
    Workers workers(1);
    Timeline timeline(workers, {.budget = 1});
    timeline.open(scene, materials_with(materials));
    while (timeline.world().tick < ticks) timeline.tick();
    return encode(FileKind::Save, timeline.save(), preview_of(timeline.world(), scene.title));
}

std::int64_t count_of(const World& world, const std::string& material) {
    return count_atoms(world)[world.materials->require(material, {})];
}

}  // namespace

TEST_CASE("A saved run goes on as if it had never stopped", "[long]") {
    const std::string name = GENERATE("tower_demolition", "water_cycle", "welcome", "circuit");
    const int stop = GENERATE(60, 77);
    const Scene scene = builtin_scene(name, *materials_with());
    Workers workers(1);
    Timeline resumed(workers, {.budget = 0});
    resumed.open(decode(save_of(scene, stop), "save"));
    CHECK(resumed.world().tick == stop);
    while (resumed.world().tick < 190) resumed.tick();
    CAPTURE(name, stop);
    CHECK(hash_of(resumed.sandbox()) == Lab(scene).run(190).hash());
}

TEST_CASE("Materials are written so that they read back the same") {
    const auto materials = materials_with(
        "[material.'a\"b']\nburns_into = { smoke = 0.3, ash = 0.7 }\n[[reaction]]\nbetween = ['sand', "
        "'a\"b']\ninto = [{ sand = 1 }, 'a\"b']");
    const std::string text = write_materials(materials->library());
    MaterialLibrary again;
    parse_materials(text, "again", again);
    CHECK(write_materials(again) == text);
    CHECK(changes_between(read_materials({}), again).materials.size() == 1);
    CHECK(again.reactions.back().into[0].has_value());
}

TEST_CASE("A save opens whole when the program's materials have changed") {
    const Scene scene{
        .size = {32, 32},
        .script = {{0, Draw{.patches = {{"goo", Rect{0, 0, 5, 5}}, {"sand", Rect{9, 0, 12, 3}}}}}}};
    const Save save{decode(save_of(scene, 9, "[material.goo]\nbehavior = 'powder'"), "save")};
    Workers workers(1);
    Timeline timeline(workers, {});
    start(save, timeline,
          materials_with("[material.fluff]\nbehavior = 'gas'\ndensity = 0.1\n[material.sand]\ndensity = 5"),
          {});
    CHECK(count_of(timeline.world(), "goo") == 25);
    CHECK(count_of(timeline.world(), "sand") == 9);
    CHECK(count_of(timeline.world(), "fluff") == 0);
}

TEST_CASE("Any damage is refused by name") {
    const std::string whole = save_of({.size = {32, 32}}, 0);
    for (std::size_t at = 0; at < whole.size(); at += at < 40 ? 1 : 97) {
        std::string flipped = whole;
        flipped[at] ^= 4;
        REQUIRE(mentions(refusal_of([&] { decode(flipped, "w.scree"); }), "w.scree"));
        REQUIRE(mentions(refusal_of([&] { decode(whole.substr(0, at), "w.scree"); }), "w.scree"));
    }
    CHECK(
        mentions(refusal_of([] { read_opening(samples / "newer.scree", *materials_with()); }), "newer Scree"));
}

TEST_CASE("A full disk leaves the old file whole, and nothing beside it") {
    const Folder folder;
    const std::string path = folder.write("w.scree", "old");
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit small{1000, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    std::string message;
    try {
        replace_file(path, std::string(100'000, 'x'));
    } catch (const std::runtime_error& error) {
        message = error.what();
    }
    setrlimit(RLIMIT_FSIZE, &usual);
    static_cast<void>(std::signal(SIGXFSZ, handler));
    CHECK(mentions(message, "w.scree"));
    CHECK(folder.read("w.scree") == "old");
    CHECK(std::distance(std::filesystem::directory_iterator(folder.path("")), {}) == 1);
}

// These files stand for what players have stored. They are never made anew.
TEST_CASE("The samples of format 1 open whole") {
    const bool is_save = GENERATE(true, false);
    const std::filesystem::path path =
        samples / (is_save ? "version-1/sample.scree" : "version-1/sample.replay");
    Workers workers(1);
    Timeline timeline(workers, {});
    std::optional<Playback> playback =
        start(read_opening(path, *materials_with()), timeline, materials_with(), {});
    while (playback && !playback->is_over()) playback->advance(timeline);

    const World& world = timeline.world();
    CHECK(read_preview(path).title == "Sample");
    CHECK(world.tick == 70);
    CHECK(world.seed == 7);
    CHECK(world.grid.size() == Point{100, 80});
    CHECK(count_of(world, "goo") == 100);
    CHECK(count_of(world, "water") == 600);
    CHECK(to_celsius(world.grid.get({95, 5}).heat) == 500);
    CHECK(world.bodies.size() == 2);
    CHECK(world.joints.size() == 1);
    CHECK(world.player() != nullptr);
    while (timeline.world().tick < 100) timeline.tick();
    CHECK(count_of(timeline.world(), "gold") == 4);
}

TEST_CASE("The samples of a stamp and of settings open whole") {
    const Clip clip = decode_stamp(read_file(samples / "version-1/sample.stamp", SIZE_MAX), "stamp");
    CHECK(clip.atoms.size() == Point{100, 80});
    CHECK((*clip.materials)[clip.atoms[{95, 5}].material].name == "heater");
    CHECK(clip.joints.size() == 1);
    CHECK(parse_settings(read_file(samples / "version-1/settings.toml", SIZE_MAX), "settings") ==
          Settings{false, false, Schedule::Margolus, 12, {"lava", "ice"}, {"paint"}});
}

}  // namespace scree::test
