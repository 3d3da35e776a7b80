#include <set>
#include <thread>

#include "scree/game/atom_log.hpp"
#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {
namespace {

TimedCommand box(const std::string& material, Rect area, int tick = 0) {
    return {tick, Draw{.patches = {{material, area}}}};
}

std::vector<AtomEvent> story_of(const Scene& scene, Point cell, int ticks) {
    Workers workers(1);
    Timeline timeline(workers, {});
    timeline.open(scene, materials_with());
    std::vector<AtomEvent> events;
    follow_atom(timeline.recent_takes(1).front(), {0, {.cell = cell}}, ticks, workers,
                [&](const AtomEvent& event) { events.push_back(event); });
    return events;
}

bool tells(const std::vector<AtomEvent>& story, const std::string& event, const std::string& why) {
    return std::ranges::any_of(story, [&](const AtomEvent& each) {
        return each.event == event && each.why.find(why) != std::string::npos;
    });
}

}  // namespace

TEST_CASE("A trace tells of falling, sinking, sliding, and what blocks the way") {
    const auto story = story_of({.size = {64, 100},
                                 .draws = {box("water", {0, 90, 64, 98}), box("stone", {0, 98, 64, 100}),
                                           box("glass", {30, 97, 31, 98}), box("sand", {30, 0, 31, 1})}},
                                {30, 0}, 300);
    CHECK(tells(story, "fell", "nothing under it"));
    CHECK(tells(story, "sank", "lighter"));
    CHECK(tells(story, "slid", "glass"));
    CHECK(story.back().why == "by stone below");
    CHECK(story.back().cell.y == 97);
}

TEST_CASE("A trace follows an atom through melting, and through flight") {
    CHECK(tells(
        story_of({.size = {32, 32}, .draws = {box("heater", {0, 31, 32, 32}), box("ice", {9, 30, 10, 31})}},
                 {9, 30}, 200),
        "melted", "ice became water"));

    const TimedCommand bat{0, Draw{.patches = {{"iron", Rect{10, 10, 30, 60}}}, .body = BodyOptions{{5, 0}}}};
    const auto story =
        story_of({.size = {300, 100}, .draws = {bat, box("sand", {45, 20, 46, 21})}}, {45, 20}, 200);
    CHECK(tells(story, "flung", "by body 1"));
    CHECK(tells(story, "flew", ""));
    CHECK(tells(story, "landed", ""));
}

TEST_CASE("The log finds the past of an atom among thousands, and keeps up with the present", "[threads]") {
    const Scene scene{.size = {100, 200},
                      .draws = {box("water", {0, 100, 100, 200}), box("sand", {30, 0, 70, 30}, 10)}};
    const std::vector<AtomEvent> story = story_of({.size = scene.size, .draws = scene.draws}, {50, 110}, 200);
    const auto until = [&](int tick) {
        return std::ranges::count_if(story, [&](const AtomEvent& each) {
            return each.tick <= tick && each.event != "blocked" && each.event != "stayed";
        });
    };
    const auto last = std::ranges::find_if(story.rbegin(), story.rend(),
                                           [](const AtomEvent& each) { return each.tick <= 130; });
    REQUIRE(until(130) > 0);

    Workers workers(1);
    Timeline timeline(workers, {});
    timeline.open(scene, materials_with());
    while (timeline.world().tick < 130) timeline.tick();
    AtomLog log;
    REQUIRE(log.pick(timeline, last->cell));
    while (timeline.world().tick < 200) timeline.tick();
    while (log.update(timeline)) std::this_thread::yield();
    for (const int tick : {100, 200})
        CHECK(std::ranges::count_if(log.events_until(tick), [](const AtomEvent* each) {
                  return each->event != "blocked" && each->event != "stayed";
              }) == until(tick));
}

}  // namespace scree::test
