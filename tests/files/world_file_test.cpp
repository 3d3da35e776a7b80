#include "scree/files/saves/world_file.hpp"

#include "scree/files/disk.hpp"
#include "scree/files/materials/material_file.hpp"
#include "scree/files/materials/material_merge.hpp"
#include "scree/files/opening.hpp"
#include "scree/files/scenes/scene_file.hpp"
#include "scree/files/settings.hpp"
#include "scree/world/census.hpp"
#include "support/catch.hpp"
#include "support/folder.hpp"
#include "support/full_disk.hpp"
#include "support/lab.hpp"

namespace scree::test {
namespace {

std::string save_of(const Scene& scene, int ticks, const std::string& materials = "") {
    Workers workers(1);
    Timeline timeline(workers, {.budget = 1});
    timeline.open(scene, materials_with(materials));
    while (timeline.world().tick < ticks) timeline.tick();
    return encode(FileKind::Save, timeline.save(), preview_of(timeline.world(), scene.title));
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
    MaterialLibrary again{builtin_library().materials};
    parse_materials(text, "again", again);
    CHECK(write_materials(again) == text);
    // Written as changes, the built-in materials have no keys at all.
    const std::string changes = write_materials({again.materials, {}}, builtin_library());
    CHECK(changes.find(" = ") > changes.find("[material.\"a"));
    CHECK(mentions(changes, "[material.\"a"));
    CHECK(again.reactions.back().into[0].has_value());
}

TEST_CASE("A save opens whole when the program's materials have changed") {
    const Scene scene{
        .size = {32, 32},
        .draws = {{0, Draw{.patches = {{"goo", Rect{0, 0, 5, 5}}, {"sand", Rect{9, 0, 12, 3}}}}}}};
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
    CHECK(mentions(
        refusal_of([] { read_opening(SCREE_SOURCE_DIR "/tests/samples/newer.scree", materials_with()); }),
        "newer Scree"));
}

TEST_CASE("A full disk leaves the old file whole, and nothing beside it") {
    const Folder folder;
    const std::string path = folder.write("w.scree", "old");
    std::string message;
    try {
        const FullDisk full(1000);
        replace_file(path, std::string(100'000, 'x'));
    } catch (const std::runtime_error& error) {
        message = error.what();
    }
    CHECK(mentions(message, "w.scree"));
    CHECK(folder.read("w.scree") == "old");
    CHECK(std::distance(std::filesystem::directory_iterator(folder.path("")), {}) == 1);
}

TEST_CASE("Whatever a scene has yet to draw can be saved and read again") {
    const Folder folder;
    Picture strip({17'000, 1});
    std::ranges::fill(strip.values(), Pixel{{}, 255});
    folder.write("wide.png", encode_png(strip));
    const std::string text = "size = [32, 32]\n[[draw]]\nmaterial = 'stone'\nimage = 'wide.png'\ntick = 5";
    Workers workers(1);
    Timeline timeline(workers, {});
    timeline.open(decode(save_of(parse_scene(text, folder.path("a.toml"), *materials_with()), 1), "save"));
    while (timeline.world().tick < 6) timeline.tick();
    CHECK(count_of(timeline.world(), "stone") == 32);
}

TEST_CASE("A save goes through a link that leads nowhere yet") {
    const Folder folder;
    std::filesystem::create_symlink("real.scree", folder.path("link.scree"));
    replace_file(folder.path("link.scree"), "new");
    CHECK(std::filesystem::is_symlink(folder.path("link.scree")));
    CHECK(folder.read("real.scree") == "new");
}

TEST_CASE("A save clears away the drafts of programs that were killed, and no others") {
    const Folder folder;
    // No process has this id, and the first one always lives.
    const std::string stale = folder.write(".scree-2147483647-a.tmp", "half");
    const std::string living = folder.write(".scree-1-a.tmp", "half");
    replace_file(folder.path("w.scree"), "new");
    CHECK_FALSE(std::filesystem::exists(stale));
    CHECK(std::filesystem::exists(living));
}

}  // namespace scree::test
