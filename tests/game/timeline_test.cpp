#include "scree/files/scenes/scene_file.hpp"
#include "scree/game/playback.hpp"
#include "scree/world/census.hpp"
#include "support/catch.hpp"
#include "support/lab.hpp"
#include "support/random_scene.hpp"

namespace scree::test {
namespace {

Scene busy_scene(int seed) {
    Scene scene = random_scene(seed, every_material());
    for (int crate = 0; crate < 5; ++crate)
        scene.draws.push_back(
            {crate * 25, Draw{.patches = {{"wood", Rect::sized({10 + 8 * crate, 5}, {12, 9})}},
                              .body = BodyOptions{.spin = 0.05F}}});
    return scene;
}

Draw dab(const std::string& material, Point cell) {
    return {.patches = {{material, Circle{cell, 4}}}};
}

}  // namespace

TEST_CASE("Travel and rewind land on the true past, and the future follows from there as it did") {
    const int seed = GENERATE(range(0, seeds(5)));
    CAPTURE(seed);
    Workers workers(1);
    Timeline timeline(workers, {});
    timeline.open(busy_scene(seed), materials_with());
    std::vector<std::uint64_t> hashes;
    for (int tick = 0; tick <= 200; timeline.tick(), ++tick) {
        if (tick == 50) timeline.perform(dab("lava", {30, 30}));
        hashes.push_back(hash_of(timeline.sandbox()));
    }
    for (const int tick : {0, 199, 50, 120, 119, 130}) {
        timeline.travel(tick);
        REQUIRE(hash_of(timeline.sandbox()) == hashes[tick]);
    }
    for (int tick = 129; tick > 90; --tick) {
        timeline.rewind(1);
        REQUIRE(hash_of(timeline.sandbox()) == hashes[tick]);
    }
    while (timeline.world().tick < 200) timeline.tick();
    CHECK(hash_of(timeline.sandbox()) == hashes[200]);
}

TEST_CASE("Acting in the past branches off, and undo leads back to the future that was left") {
    Workers workers(1);
    Timeline timeline(workers, {});
    timeline.open(busy_scene(1), materials_with());
    for (int tick = 0; tick < 150; ++tick) timeline.tick();
    const std::uint64_t future = hash_of(timeline.sandbox());
    timeline.travel(70);
    CHECK(timeline.last_tick() == 150);
    timeline.mark();
    timeline.perform(dab("sand", {9, 9}));
    CHECK(timeline.last_tick() == 70);
    timeline.undo();
    timeline.undo();
    CHECK(hash_of(timeline.sandbox()) == future);
}

TEST_CASE("Past the budget the oldest goes, and 200 undo steps stay") {
    constexpr std::size_t budget = 3 << 20;
    Workers workers(1);
    Timeline timeline(workers, {.budget = budget});
    timeline.open({.size = {64, 64}}, materials_with());
    std::vector<std::uint64_t> hashes;
    for (int action = 0; action < 400; ++action) {
        hashes.push_back(hash_of(timeline.sandbox()));
        timeline.mark();
        timeline.perform(dab(action % 2 == 0 ? "stone" : "empty", {action % 64, 20}));
        for (int tick = 0; tick < 130; ++tick) timeline.tick();
    }
    CHECK(timeline.bytes_held() <= budget);
    CHECK(timeline.first_tick() > 0);
    for (std::size_t back = 1; back <= 200; ++back) {
        timeline.undo();
        REQUIRE(hash_of(timeline.sandbox()) == hashes[hashes.size() - back]);
    }
}

TEST_CASE("A keyframe of a world at rest shares all of its chunks") {
    Workers workers(1);
    Timeline timeline(workers, {});
    timeline.open({.size = {1024, 576}, .draws = {{0, Draw{.patches = {{"stone", Rect{0, 0, 1024, 576}}}}}}},
                  materials_with());
    for (int tick = 0; tick < 60; ++tick) timeline.tick();
    const std::size_t before = timeline.bytes_held();
    for (int tick = 0; tick < 60; ++tick) timeline.tick();
    CHECK(timeline.bytes_held() - before < 10'000);
}

TEST_CASE("A recording plays back across undo and opening, and says where other rules depart") {
    Workers workers(1);
    Timeline played(workers, {.budget = 1, .records = true});
    played.open(busy_scene(2), materials_with());
    for (int tick = 0; tick < 300; played.tick(), ++tick) {
        if (tick % 20 == 0) played.mark(), played.perform(dab("water", {40, 10}));
        if (tick == 85) played.undo();
        if (tick == 150) played.open(busy_scene(3), materials_with());
    }
    Recording recording = played.recording();
    const bool tampered = GENERATE(false, true);
    if (tampered)
        recording.takes.at(0).steps.at(0) = std::make_shared<const Order>(Order{dab("oil", {40, 10})});

    Timeline watched(workers, {.budget = 0});
    Playback playback(recording, watched);
    while (!playback.is_over()) playback.advance(watched);
    CHECK(hash_of(watched.sandbox()) == hash_of(played.sandbox()));
    CHECK(playback.departure() == (tampered ? std::optional<std::int64_t>(60) : std::nullopt));
}

}  // namespace scree::test
