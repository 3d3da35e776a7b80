#include "support/catch.hpp"
#include "support/lab.hpp"
#include "support/random_scene.hpp"

namespace scree::test {

TEST_CASE("A lively ball never gains height, and comes to rest") {
    Lab lab({100, 120}, {.materials = "[material.rubber]\nbounce = 0.95"});
    lab.sandbox().perform(Draw{.patches = {{"rubber", Circle{{50, 40}, 8}}}, .body = BodyOptions{}});
    float highest = 120;
    lab.run(40);
    for (int tick = 0; tick < 100; ++tick) highest = std::min(highest, lab.run(1).body_center().y);
    CHECK(highest > 41);
    CHECK(highest < 60);
    CHECK(lab.settles_within(3000));
}

TEST_CASE("A burning crate keeps its contacts few, and is not flung by its own pieces", "[long]") {
    const int seed = GENERATE(range(0, seeds(2)));
    Lab lab({200, 200}, {.seed = static_cast<std::uint64_t>(seed)});
    lab.body("wood", {50, 100}, {100, 100}).run(2).draw("fire", Rect{50, 100, 150, 200}, 0.01);
    for (int tick = 0; tick < 300; ++tick) {
        CAPTURE(seed, tick);
        REQUIRE(lab.run(1).sandbox().bodies().contacts().size() < 1000);
        for (const Body& body : lab.world().bodies)
            REQUIRE((body.atom_count < 500 || body.center_in_world().y > 100));
    }
}

TEST_CASE("What is wedged in lace stays with it") {
    Lab lab({200, 200});
    lab.sandbox().perform(
        Draw{.patches = {{"wood", Rect{20, 20, 180, 120}}}, .fill = 0.7, .body = BodyOptions{}});
    CHECK(lab.world().bodies.size() < 10);
    CHECK(lab.settles_within(600));
    CHECK(lab.extent("wood").top > 90);
}

TEST_CASE("In a crowd, small fragments crumble and every atom is kept") {
    Lab lab({400, 300});
    for (int box = 0; box < 200; ++box) lab.body("iron", {4 * (box % 100), 294 + 3 * (box / 100)}, {3, 3});
    lab.body("glass", {10, 10}, {300, 4});
    for (int x = 60; x < 310; x += 5) lab.box("empty", {x, 10}, {1, 4});
    const Counts before = lab.counts();
    CHECK(lab.run(7).world().bodies.size() == 201);
    CHECK(lab.counts() == before);
}

TEST_CASE("Melting cuts terrain free") {
    Lab lab({100, 100});
    lab.box("wall", {0, 0}, {100, 4}).box("ice", {48, 4}, {4, 10}).box("stone", {40, 14}, {20, 10});
    lab.hot_box("ice", {48, 6}, {4, 3}, 400);
    CHECK(lab.run(200).extent("stone").top > 70);
}

TEST_CASE("A pasted body keeps its speed") {
    Lab lab({200, 100});
    lab.body("wood", {10, 10}, {10, 10}, {{2, 0}, 0.1F});
    const auto clip = std::make_shared<const Clip>(copy_from(lab.world(), {0, 0, 30, 30}));
    lab.sandbox().perform(Paste{clip, {50, 40}});
    CHECK(lab.world().bodies.at(1).motion.velocity == Vec2{2, 0});
    CHECK(lab.world().bodies.at(1).motion.spin == 0.1F);
}

}  // namespace scree::test
