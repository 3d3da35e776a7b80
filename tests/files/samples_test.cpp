// The samples stand for what players have stored. Those of a released format are never made anew.

#include <fmt/format.h>
#include <xxhash.h>
#include <nlohmann/json.hpp>
#include "scree/files/materials/material_file.hpp"
#include "scree/files/materials/material_merge.hpp"
#include "scree/files/materials/material_sources.hpp"
#include "scree/files/opening.hpp"
#include "scree/files/outputs/exports.hpp"
#include "scree/files/saves/world_file.hpp"
#include "scree/files/settings.hpp"
#include "scree/world/census.hpp"
#include "scree/world/validation.hpp"
#include "support/catch.hpp"
#include "support/command_text.hpp"
#include "support/folder.hpp"
#include "support/lab.hpp"

namespace scree::test {

namespace {

const std::filesystem::path samples = SCREE_SOURCE_DIR "/tests/samples";

struct Opened {
    Workers workers{1};
    Timeline timeline{workers, {}};

    explicit Opened(const std::string& name) {
        start(read_opening(samples / name, materials_with()), timeline, materials_with(), {});
    }

    const World& after(int ticks) {
        for (; ticks > 0; --ticks) timeline.tick();
        validate(timeline.world());
        return timeline.world();
    }
};

std::string digest_of(const World& world, void (*write)(const World&, OutputFile&)) {
    const Folder folder;
    {
        OutputFile file(folder.path("csv"));
        write(world, file);
        file.commit();
    }
    const std::string text = folder.read("csv");
    return fmt::format("{:016x}", XXH64(text.data(), text.size(), 0));
}

/// What the release that made a sample reported of it.
nlohmann::json as_released(const std::filesystem::path& name) {
    return nlohmann::json::parse(read_file(samples / name.parent_path() / "as-released.json", SIZE_MAX))
        .at(name.filename().string());
}

void check_as_released(const Sandbox& sandbox, const std::filesystem::path& name) {
    CAPTURE(name);
    const nlohmann::json released = as_released(name);
    auto report = nlohmann::json::parse(report_line(sandbox));
    // The first release had no such key.
    if (name.parent_path() == "version-1")
        for (auto& body : report.at("bodies")) body.erase("frozen");
    for (const char* key : {"tick", "size", "counts", "particles", "joints", "bodies"})
        CHECK(report.at(key) == released.at(key));
    CHECK(digest_of(sandbox.world(), write_cells) == released.at("cells_xxh64").get<std::string>());
    CHECK(digest_of(sandbox.world(), write_temperatures) ==
          released.at("temperatures_xxh64").get<std::string>());
}

}  // namespace

TEST_CASE("The saves and codes of each format open as their release showed them, and last through a save") {
    const std::filesystem::path name = GENERATE(
        "version-1/sample.scree", "version-1/blast.scree", "version-1/joints.scree", "version-1/mod.scree",
        "version-1/melt.scree", "version-2/steam_engine.scree", "version-2/dye_tank.scree",
        "version-2/lift.scree", "version-2/light_bench.scree", "version-2/terrarium.scree",
        "version-2/challenge.scree", "version-2/dam_break.scree", "version-2/siphon.scree",
        "version-2/running_engine.scree", "version-2/diving_bell.scree", "version-2/renamed.scree",
        "version-2/code.txt", "version-2/running_engine.txt", "version-2/renamed.txt",
        "version-3/steam_engine.scree", "version-3/water_mill.scree", "version-3/demolition.scree",
        "version-3/langtons_ant.scree", "version-3/sorting_shed.scree", "version-3/water_mill.txt");
    Opened opened(name.string());
    validate(opened.timeline.world());
    check_as_released(opened.timeline.sandbox(), name);

    Timeline again(opened.workers, {});
    again.open(decode(encode(FileKind::Save, opened.timeline.save(), {}), "again"));
    CHECK(hash_of(again.sandbox()) == hash_of(opened.timeline.sandbox()));
}

TEST_CASE("The machines that format 2 saved go on working") {
    Opened engine("version-2/running_engine.scree");
    float turn = 0;
    for (int tick = 0; tick < 300; ++tick) turn += engine.after(1).bodies.back().motion.spin;
    CHECK(std::abs(turn) > 360 * radians_per_degree);

    Opened bell("version-2/diving_bell.scree");
    const std::int64_t air = bell.after(0).air.chambers.at(0).gas.air;
    CHECK(bell.after(200).air.chambers.at(0).gas.air == air);
}

TEST_CASE("A mod that had taken a built-in name keeps it in what format 2 stored") {
    Opened opened(GENERATE("version-2/renamed.scree", "version-2/renamed.txt"));
    const Catalogue& materials = *opened.after(0).materials->catalogue();
    CHECK(materials.find("quicklime")->density == 640);
    CHECK(materials.find("scree_quicklime")->density == materials_with()->find("quicklime")->density);
}

TEST_CASE("A picture that format 2 exported opens as the same materials") {
    const SharedCatalogue materials = materials_with("[material.goo]\n[material.grit]\ncolor = '#c8ccd0'");
    Workers workers(1);
    const Sandbox sandbox(std::get<Scene>(read_opening(samples / "version-2/every_material.png", materials)),
                          materials, workers);
    CHECK(digest_of(sandbox.world(), write_cells) ==
          as_released("version-2/every_material.png").at("cells_xxh64").get<std::string>());
}

TEST_CASE("What format 1 kept in an atom's spare bytes has its meaning still") {
    Opened mod("version-1/mod.scree");
    const World& world = mod.after(0);
    CHECK(world.grid.get({91, 41}).extras.switched_on == 1);
    CHECK(world.grid.get({91, 51}).extras.switched_on == 0);
    CHECK((*world.materials)[world.grid.get({70, 10}).extras.sample].name == "slime");
    CHECK(world.grid.get({53, 77}).extras.tint.red > 200);

    Opened melt("version-1/melt.scree");
    melt.timeline.perform(Warm{{{40, 40}, 64}, -3000});
    CHECK(count_of(melt.after(60), "gold") > 0);
    CHECK(count_of(melt.after(0), "copper") > 0);
    CHECK(count_of(melt.after(0), "iron") == 0);
}

TEST_CASE("The recordings of each format have their commands, and their first and last worlds whole") {
    const std::string name = GENERATE("version-1/sample.replay", "version-1/commands.replay",
                                      "version-2/commands.replay", "version-3/commands.replay");
    const Recording recording = decode(read_file(samples / name, SIZE_MAX), name);
    std::string text;
    for (const std::string& line : describe(recording)) text += line + '\n';
    CHECK(text == read_file(samples / (name + ".txt"), SIZE_MAX));

    Workers workers(1);
    check_as_released(Sandbox(*recording.takes.at(0).start, workers), name + ", first world");
    Timeline timeline(workers, {});
    for (Playback playback(recording, timeline); !playback.is_over();) {
        playback.advance(timeline);
        validate(timeline.world());
    }
    check_as_released(timeline.sandbox(), name);
}

// The counts are those that a release gave for the same paste.
TEST_CASE("The stamps of each format paste with their bodies and joints") {
    const auto [name, bodies, joints] = GENERATE(table<std::string, std::size_t, std::size_t>({
        {"version-1/sample.stamp", 2, 1},
        {"version-1/joints.stamp", 4, 4},
        {"version-1/mod.stamp", 0, 0},
        {"version-2/lift.stamp", 3, 1},
        {"version-2/flywheel.stamp", 4, 3},
        {"version-3/water_mill.stamp", 3, 5},
    }));
    CAPTURE(name);
    const auto clip = std::make_shared<const Clip>(decode_stamp(read_file(samples / name, SIZE_MAX), name));
    CHECK(decode_stamp(encode_stamp(*clip), "again").bodies.size() == clip->bodies.size());
    Lab lab(clip->atoms.size() + Point{20, 20});
    lab.sandbox().perform(
        Redefine{checked(with_missing(builtin_library(), clip->materials->catalogue()->library()))});
    lab.sandbox().perform(Paste{clip, {10, 10}});
    CHECK(lab.world().bodies.size() == bodies);
    CHECK(lab.run(1).world().joints.size() == joints);
}

TEST_CASE("The sample world of each format opens whole") {
    const std::filesystem::path path =
        samples / GENERATE("version-1/sample.scree", "version-1/sample.replay", "version-2/sample.scree");
    Workers workers(1);
    Timeline timeline(workers, {});
    std::optional<Playback> playback =
        start(read_opening(path, materials_with()), timeline, materials_with(), {});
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
          Settings{.quality = QualityChoice::Plain,
                   .show_palette = false,
                   .schedule = Schedule::Margolus,
                   .brush_radius = 12,
                   .favorites = {"lava", "ice"},
                   .used_hints = {"paint"}});
    CHECK(parse_settings(read_file(samples / "version-2/settings.toml", SIZE_MAX), "settings") ==
          Settings{.quality = QualityChoice::Plain,
                   .flashes = false,
                   .backdrop = Backdrop::Night,
                   .volume = 35,
                   .muted = true,
                   .show_palette = false,
                   .schedule = Schedule::Margolus,
                   .brush_radius = 12,
                   .favorites = {"lava", "ice"},
                   .recent = {"oil"},
                   .used_hints = {"paint"},
                   .won = {"First stroke"}});
    CHECK(parse_settings(read_file(samples / "version-3/settings.toml", SIZE_MAX), "settings") ==
          Settings{.quality = QualityChoice::Fair,
                   .layout = LayoutChoice::Touch,
                   .favorites = {"lava", "ice"},
                   .name = "Zoë",
                   .won = {"Toll bridge"},
                   .best_scores = {{"Toll bridge", {412, "atoms"}}}});
}

TEST_CASE("The player's own materials of format 3 open as they were") {
    const Folder home;
    std::filesystem::copy(samples / "version-3/materials", home.path("materials"));
    const SharedCatalogue materials = MaterialSources({}, home.path("")).read();
    CHECK(materials->find("goo")->density == 500);
    CHECK(materials->find("goo")->behavior == Behavior::Powder);
    CHECK(materials->find("sand")->density == 1234);
    CHECK(materials->find("sand")->behavior == Behavior::Powder);
}

}  // namespace scree::test
