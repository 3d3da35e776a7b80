#include "support/catch.hpp"
#include "support/lab.hpp"
#include "support/random_scene.hpp"

namespace scree::test {

TEST_CASE("What a blow does to a pane goes by its material and by the energy") {
    const auto [pane, striker, speed, passes] =
        GENERATE(table<std::string, std::string, float, bool>({{"glass", "iron", 4, true},
                                                               {"glass", "iron", 1.5F, false},
                                                               {"glass", "balloon", 4, false},
                                                               {"ice", "iron", 5, true},
                                                               {"brick", "iron", 4, false},
                                                               {"brick", "iron", 10, true},
                                                               {"wood", "iron", 10, false},
                                                               {"copper", "iron", 20, false}}));
    CAPTURE(pane, striker, speed);
    Lab lab({100, 128});
    lab.box("wall", {0, 63}, {100, 65}).box("empty", {10, 63}, {80, 65}).box(pane, {10, 63}, {80, 2});
    lab.body(striker, {45, 50}, {10, 10}, {.velocity = {0, speed}});
    const Counts counts = lab.counts();
    CHECK((lab.run(60).center(striker).y > 80) == passes);
    CHECK(lab.count(striker) == 100);
    if (pane != "ice") CHECK(lab.counts() == counts);
}

TEST_CASE("A dropped block keeps every atom, in more pieces the more brittle it is, and comes to rest") {
    const auto seed = static_cast<std::uint64_t>(GENERATE(range(0, seeds(2))));
    CAPTURE(seed);
    std::vector<std::size_t> pieces;
    for (const std::string material : {"glass", "brick", "wood"}) {
        CAPTURE(material);
        Lab lab({160, 200}, {.seed = seed});
        lab.body(material, {60, 10}, {24, 20}).run(70);
        pieces.push_back(lab.world().bodies.size());
        CHECK(lab.settles_within(1200));
        CHECK(lab.count(material) == 480);
    }
    CHECK(pieces[0] > pieces[1]);
    CHECK(pieces[1] > 1);
    CHECK(pieces[2] == 1);
}

TEST_CASE("When many glass blocks land in one tick, every one of them breaks") {
    Lab lab({1000, 100});
    for (int x = 10; x < 970; x += 24) lab.body("glass", {x, 60}, {14, 14}, {.velocity = {0, 8}});
    for (const Body& body : lab.run(20).world().bodies) CHECK(body.atom_count < 14 * 14);
    CHECK(lab.count("glass") == 40 * 14 * 14);
}

TEST_CASE("However many blows there are, a tick cracks only so much") {
    Lab lab({1000, 200});
    lab.box("glass", {0, 100}, {1000, 100});
    for (int x = 0; x < 990; x += 33) lab.body("gold", {x, 60}, {30, 30}, {.velocity = {0, 15}});
    int total = 0;
    for (int tick = 0; tick < 6; ++tick) {
        int cracked = 0;
        for (const Event& event : lab.run(1).world().events)
            cracked += event.kind == Event::Kind::Break && event.speed > 0 ? event.amount : 0;
        CHECK(cracked <= 1500);
        total += cracked;
    }
    CHECK(total >= 1500);
    CHECK(lab.count("glass") == 100'000);
}

}  // namespace scree::test
