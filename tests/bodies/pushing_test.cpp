// Bodies that push heaps of grains, and that squeeze other bodies.

#include "support/catch.hpp"
#include "support/lab.hpp"
#include "support/random_scene.hpp"

namespace scree::test {
namespace {

Join ram_at(Point cell, Vec2 axis, float stroke, float strength) {
    return {.kind = JointKind::Piston,
            .first = cell,
            .second = cell,
            .settings = {.speed = 0.5F, .strength = strength, .limits = {{0, stroke}}},
            .axis = axis};
}

float stroke_of(const Lab& lab) {
    return lab.world().progress_of(lab.world().joints.at(0));
}

}  // namespace

TEST_CASE("A piston sweeps a heap off a ledge, and keeps every grain") {
    const std::string grains = GENERATE("sand", "gravel", "sawdust");
    const int way = GENERATE(-1, 1);
    CAPTURE(grains, way);
    Lab lab({240, 120});
    lab.box("wall", {50, 40}, {140, 4}).box(grains, {110, 30}, {20, 10});
    lab.body("iron", {115 - 55 * way, 20}, {10, 20});
    lab.sandbox().perform(ram_at({120 - 55 * way, 30}, to_vec({way, 0}), 130, 1));
    REQUIRE(lab.settles_within(1200));
    CHECK(lab.count_in(grains, {0, 44, 240, 120}) == 200);
}

TEST_CASE("A larger heap stalls a stronger piston, which can still draw back") {
    const auto stalls = [](int height, float strength) {
        Lab lab({300, 70});
        lab.box("sand", {70, 70 - height}, {60, height}).body("iron", {10, 29}, {10, 41});
        Join ram = ram_at({15, 50}, {1, 0}, 150, strength);
        ram.settings.keys = Keys::LeftRight;
        lab.sandbox().perform(ram);
        lab.sandbox().perform(Steering{{1, 0}});
        const float reached = stroke_of(lab.run(500));
        CHECK(stroke_of(lab.run(200)) - reached < 0.5F);
        lab.sandbox().perform(Steering{{-1, 0}});
        CHECK(stroke_of(lab.run(400)) < 1);
        return reached < 140;
    };
    CHECK_FALSE(stalls(3, 0.04F));
    CHECK(stalls(12, 0.04F));
    CHECK_FALSE(stalls(12, 0.12F));
    CHECK(stalls(28, 0.12F));
    CHECK_FALSE(stalls(28, 1));
}

TEST_CASE("A piston cannot compress sand that is shut in") {
    Lab lab({160, 40});
    lab.box("wall", {0, 10}, {160, 16}).box("empty", {0, 13}, {140, 10}).box("sand", {50, 13}, {40, 10});
    lab.body("iron", {5, 13}, {10, 10}).sandbox().perform(ram_at({10, 18}, {1, 0}, 140, 100));
    CHECK(std::abs(lab.run(600).body_center().x - 95) < 2);
    CHECK(lab.count_in("sand", {98, 13, 140, 23}) == 400);
}

TEST_CASE("A stronger piston drives a pile deeper") {
    const auto depth = [](float strength) {
        Lab lab({100, 120});
        lab.box("sand", {0, 50}, {100, 70}).body("iron", {45, 10}, {10, 40});
        lab.sandbox().perform(ram_at({50, 30}, {0, 1}, 40, strength));
        CHECK(lab.run(300).count("sand") == 7000);
        return stroke_of(lab);
    };
    CHECK(depth(0.5F) < 20);
    CHECK(depth(20) > 39);
}

TEST_CASE("A crate that is pushed along the sand ploughs a heap") {
    Lab lab({300, 100});
    lab.box("sand", {0, 90}, {300, 10}).box("sand", {80, 78}, {24, 12});
    lab.body("iron", {10, 70}, {10, 17}).body("wood", {30, 74}, {16, 16});
    lab.sandbox().perform(ram_at({15, 80}, {1, 0}, 150, 1));
    CHECK(std::abs(lab.run(400).body_center(1).y - 82) < 2);
    CHECK(lab.count_in("sand", {180, 0, 300, 90}) > 250);
}

TEST_CASE("A sliding block loses more speed in a larger heap") {
    const auto travel = [](int length) {
        Lab lab({400, 60});
        lab.box("sand", {70, 50}, {length, 10}).body("iron", {20, 44}, {16, 16}, {{5, 0}});
        CHECK(lab.settles_within(900));
        CHECK(lab.count("sand") == 10 * length);
        return lab.body_center().x;
    };
    CHECK(travel(8) > travel(80) + 20);
    CHECK(travel(80) > 70);
}

TEST_CASE("Rams and paddles keep every grain, and push none through a thin wall") {
    const int seed = GENERATE(range(0, seeds(16)));
    CAPTURE(seed);
    Random random(seed);
    const Point size{120, 90};
    Lab lab({160, 90});
    for (const char* material : {"sand", "gravel", "sawdust", "water"})
        lab.draw(material, random_shape(random, size));
    lab.box("sand", {60, 60}, {60, 30}).box("empty", {120, 0}, {40, 90}).box("wall", {120, 0}, {1, 90});
    const Point ram{10, 45 + random.pick(25)};
    lab.body("iron", ram, {8, 4 + random.pick(16)});
    Join piston = ram_at(ram + Point{2, 2}, direction_at(random.between(-0.2F, 0.2F)), 130, 100);
    piston.settings.speed = random.between(0.3F, 3);
    lab.sandbox().perform(piston);
    lab.body("wood", {62, 34}, {54, 4}).body("stone", {30, 5}, {12, 12}, {{random.between(0, 8), 2}});
    lab.sandbox().perform(Join{JointKind::Motor, {75, 36}, {75, 36}, {random.between(-0.1F, 0.1F), 30}});
    const Counts before = lab.counts();
    CHECK(lab.run(400).counts() == before);
    for (const char* material : {"sand", "gravel", "sawdust"})
        CHECK(lab.count_in(material, {121, 0, 160, 90}) == 0);
}

TEST_CASE("A ram stalls on crates that it has pinned against a wall") {
    const std::string crate = GENERATE("balloon", "styrofoam", "wood", "iron");
    const float strength = GENERATE(1.0F, 100.0F);
    const int count = GENERATE(1, 3);
    CAPTURE(crate, strength, count);
    Lab lab({120, 60});
    lab.body("iron", {4, 40}, {14, 19}).sandbox().perform(ram_at({11, 50}, {1, 0}, 110, strength));
    for (int index = 0; index < count; ++index) lab.body(crate, {50 + 16 * index, 48}, {12, 12});
    lab.run(240);
    // This covers a keyframe, at which Box2D is built anew.
    for (int tick = 0; tick < 90; ++tick)
        REQUIRE(std::abs(lab.run(1).body_center().x - static_cast<float>(113 - 12 * count)) < 1);
}

TEST_CASE("A motor's arm stalls on a light crate") {
    Lab lab({120, 60});
    lab.body("iron", {20, 30}, {70, 6}).body("styrofoam", {66, 48}, {12, 12});
    lab.sandbox().perform(Join{JointKind::Motor, {23, 33}, {23, 33}, {.speed = 0.01F, .strength = 10}});
    CHECK(lab.run(300).world().bodies.at(0).motion.angle < 0.26F);
    CHECK(length(lab.body_center(1) - Vec2{72, 54}) < 2);
}

TEST_CASE("A heavy block rests on a light crate") {
    Lab lab({100, 100});
    lab.body("styrofoam", {40, 88}, {20, 12}).body("gold", {35, 56}, {30, 30});
    REQUIRE(lab.settles_within(400));
    CHECK(length(lab.body_center(0) - Vec2{50, 94}) < 1);
    CHECK(length(lab.body_center(1) - Vec2{50, 73}) < 1);
}

}  // namespace scree::test
