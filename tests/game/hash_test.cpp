#include <fmt/format.h>
#include <functional>
#include "scree/files/disk.hpp"
#include "scree/files/scenes/scene_file.hpp"
#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {

TEST_CASE("The hash covers all that decides the future") {
    Lab lab({100, 100});
    lab.body("wood", {20, 48}, {21, 5}).body("iron", {60, 90}, {10, 10}).box("sand", {80, 0}, {5, 5});
    lab.sandbox().perform(Join{JointKind::Motor, {30, 50}, {30, 50}, {0.05F}});
    lab.sandbox().perform(Join{JointKind::Rope, {65, 95}, {65, 60}});
    lab.sandbox().perform(Grab{{65, 95}});
    ImageMaker images;
    const Snapshot snapshot = lab.run(5).sandbox().snapshot(images);
    REQUIRE(hash_of(snapshot) == lab.hash());

    const std::map<std::string, std::function<void(WorldState&)>> changes{
        {"seed", [](WorldState& state) { ++state.seed; }},
        {"schedule", [](WorldState& state) { state.schedule = Schedule::Margolus; }},
        {"motor speed", [](WorldState& state) { state.joints.at(0).settings.speed *= -1; }},
        {"rope length", [](WorldState& state) { state.joints.at(1).length += 1; }},
        {"joint impulse", [](WorldState& state) { state.joints.at(0).impulse.y += 1; }},
        {"grip", [](WorldState& state) { state.people[0].grip.value().target.x += 1; }},
        {"contacts", [](WorldState& state) { state.contacts.at(0).normal_impulse += 1; }},
        {"steering", [](WorldState& state) { state.people[0].steering.direction.x = 1; }},
        {"joint wire", [](WorldState& state) { state.joints.at(0).wire = Anchor{}; }},
        {"cut wire", [](WorldState& state) { state.joints.at(0).is_wire_cut = true; }},
        {"gear ratio", [](WorldState& state) { state.joints.at(0).settings.ratio = 2; }},
        {"open doors", [](WorldState& state) { state.open_doors.push_back({}); }},
        {"blows", [](WorldState& state) { state.blows.emplace_back(); }},
        {"vitals", [](WorldState& state) { state.people[0].vitals.emplace(); }},
        {"people", [](WorldState& state) { state.people.emplace_back(); }},
        {"goals", [](WorldState& state) { ++state.challenge.ticks_held; }},
        {"sleep", [](WorldState& state) { ++state.bodies.at(0).sleep.ticks; }},
        {"liquid", [](WorldState& state) { state.liquid.timers.push_back({}); }},
        {"cuts", [](WorldState& state) { state.cuts.push_back({1, 1}); }},
        {"blasts", [](WorldState& state) { state.blasts.push_back({{1, 1}, 9}); }}};
    for (const auto& [name, change] : changes) {
        Snapshot other = snapshot;
        change(other.world.state);
        INFO(name);
        CHECK(hash_of(other) != hash_of(snapshot));
    }
}

TEST_CASE("The hash leaves out only the tick, the scene's labels, and the order and number of blank chunks") {
    Lab lab({200, 100});
    ImageMaker images;
    const Snapshot snapshot = lab.box("stone", {0, 0}, {130, 4}).run(5).sandbox().snapshot(images);
    Snapshot other = snapshot;
    ++other.world.state.tick;
    other.scene =
        std::make_shared<const Scene>(Scene{.title = "a", .description = "b", .backdrop = Backdrop::Day});
    std::ranges::reverse(other.world.chunks);
    other.world.chunks.push_back(std::make_shared<const PackedChunk>(PackedChunk{.position = {1, 1}}));
    CHECK(hash_of(other) == hash_of(snapshot));
    other.scene = std::make_shared<const Scene>(Scene{.draws = {{9, Clear{}}}});
    CHECK(hash_of(other) != hash_of(snapshot));
}

// CI runs this under both g++ and clang. After a change of the rules, scripts/renew-hashes writes the file
// anew.
TEST_CASE("The gallery has its golden hashes", "[golden]") {
    constexpr int ticks = 130;  // past two keyframes
    std::string hashes;
    for (const std::string& name : builtin_scene_names()) {
        Workers workers(1);
        Sandbox sandbox(builtin_scene(name, *materials_with()), materials_with(), workers);
        while (sandbox.world().tick < ticks) sandbox.tick();
        hashes += fmt::format("{:016x} {}\n", hash_of(sandbox), name);
    }
    const char* const path = SCREE_SOURCE_DIR "/tests/golden_hashes.txt";
    // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets any
    if (std::getenv("SCREE_RENEW") != nullptr) replace_file(path, hashes);
    CHECK(hashes == read_file(path, SIZE_MAX));
}

}  // namespace scree::test
