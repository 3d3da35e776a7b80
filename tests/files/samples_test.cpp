// The samples stand for what players have stored. Those of a released format are never made anew.

#include <fmt/format.h>
#include <xxhash.h>
#include <nlohmann/json.hpp>
#include "scree/files/materials/material_file.hpp"
#include "scree/files/materials/material_merge.hpp"
#include "scree/files/opening.hpp"
#include "scree/files/outputs/exports.hpp"
#include "scree/files/saves/world_file.hpp"
#include "scree/files/settings.hpp"
#include "scree/world/census.hpp"
#include "scree/world/validation.hpp"
#include "support/catch.hpp"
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
    }
    const std::string text = folder.read("csv");
    return fmt::format("{:016x}", XXH64(text.data(), text.size(), 0));
}

}  // namespace

TEST_CASE("The saves of each format open as their release showed them, and last through another save") {
    const std::filesystem::path name =
        GENERATE("version-1/sample.scree", "version-1/blast.scree", "version-1/joints.scree",
                 "version-1/mod.scree", "version-1/melt.scree", "version-2/steam_engine.scree",
                 "version-2/dye_tank.scree", "version-2/lift.scree", "version-2/light_bench.scree",
                 "version-2/terrarium.scree", "version-2/challenge.scree");
    const auto released =
        nlohmann::json::parse(read_file(samples / name.parent_path() / "as-released.json", SIZE_MAX))
            .at(name.filename().string());
    Opened opened(name.string());
    auto report = nlohmann::json::parse(report_line(opened.timeline.sandbox()));
    // The first release had no such key.
    if (name.parent_path() == "version-1")
        for (auto& body : report.at("bodies")) body.erase("frozen");
    CAPTURE(name);
    for (const char* key : {"tick", "size", "counts", "particles", "joints", "bodies"})
        CHECK(report.at(key) == released.at(key));
    CHECK(digest_of(opened.after(0), write_cells) == released.at("cells_xxh64").get<std::string>());
    CHECK(digest_of(opened.after(0), write_temperatures) ==
          released.at("temperatures_xxh64").get<std::string>());

    Timeline again(opened.workers, {});
    again.open(decode(encode(FileKind::Save, opened.timeline.save(), {}), "again"));
    CHECK(hash_of(again.sandbox()) == hash_of(opened.timeline.sandbox()));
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

TEST_CASE("Recordings and stamps of each format play and paste") {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(samples)) {
        const std::filesystem::path& path = entry.path();
        CAPTURE(path);
        if (path.extension() == ".stamp") {
            const auto clip = std::make_shared<const Clip>(decode_stamp(read_file(path, SIZE_MAX), "stamp"));
            CHECK(decode_stamp(encode_stamp(*clip), "again").atoms.size() == clip->atoms.size());
            Lab lab(clip->atoms.size() + Point{20, 20});
            lab.sandbox().adopt(checked(with_missing(own_library(), *clip->materials->catalogue())));
            lab.sandbox().perform(Paste{clip, {10, 10}});
            CHECK(lab.run(1).world().joints.size() == clip->joints.size());
        } else if (path.extension() == ".replay") {
            const Recording recording = decode(read_file(path, SIZE_MAX), "recording");
            Workers workers(1);
            Timeline timeline(workers, {});
            for (Playback playback(recording, timeline); !playback.is_over();) playback.advance(timeline);
            CHECK(timeline.world().tick == recording.end->world.state.tick);
        }
    }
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
          Settings{.effects = false,
                   .show_palette = false,
                   .schedule = Schedule::Margolus,
                   .brush_radius = 12,
                   .favorites = {"lava", "ice"},
                   .used_hints = {"paint"}});
    CHECK(parse_settings(read_file(samples / "version-2/settings.toml", SIZE_MAX), "settings") ==
          Settings{.effects = false,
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
}

}  // namespace scree::test
