#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {

TEST_CASE("A body splashes, floats at the draft that its density gives, and comes to rest", "[long]") {
    const auto [solid, liquid, draft] =
        GENERATE(table<std::string, std::string, float>({{"wood", "water", 0.6F},
                                                         {"wood", "oil", 0.68F},
                                                         {"iron", "mercury", 0.58F},
                                                         {"cloth", "mercury", 0.03F}}));
    Lab lab({300, 200});
    lab.box(liquid, {0, 100}, {300, 100}).body(solid, {120, 40}, {60, 20});
    std::size_t most_flying = 0;
    for (int tick = 0; tick < 60; ++tick)
        most_flying = std::max(most_flying, lab.run(1).world().particles.size());
    CAPTURE(solid, liquid);
    // What is far lighter than the liquid stops at its surface, and throws none of it.
    if (draft > 0.5F) CHECK(most_flying > 10);
    REQUIRE(lab.settles_within(2500));
    const auto surface = static_cast<float>(200 - lab.depth(liquid, lab.body_center().x > 150 ? 2 : 297));
    CHECK(std::abs(lab.body_center().y + 10 - surface - 20 * draft) < 2);
    CHECK(lab.count(liquid) == 30'000);
}

TEST_CASE("Iron sinks in water, and wood comes up from the bottom", "[long]") {
    Lab lab({200, 200});
    lab.box("water", {0, 60}, {200, 140})
        .body("iron", {30, 20}, {20, 20})
        .body("wood", {130, 180}, {40, 20})
        .run(600);
    CHECK(lab.body_center(0).y > 185);
    CHECK(lab.body_center(1).y < 66);
}

TEST_CASE("An iron hull floats dry until it is swamped", "[long]") {
    Lab lab({400, 300});
    lab.box("water", {0, 92}, {400, 208}).cup("iron", {130, 30, 270, 90}, 2).run(600);
    CHECK(lab.body_center().y < 130);
    const Rect hull = lab.world().bodies.at(0).footprint;
    CHECK(lab.count_in("water", hull.grown(-6)) < 100);
    for (int pour = 0; pour < 40; ++pour) lab.box("water", {hull.left + 20, 0}, {100, 2}).run(5);
    CHECK(lab.run(600).body_center().y > 240);
}

TEST_CASE("Water that a hail of stones crushes all comes back", "[long]") {
    Lab lab({120, 300});
    lab.box("water", {0, 260}, {120, 40});
    for (int index = 0; index < 48; ++index)
        lab.body("stone", {2 + 14 * (index % 8), 10 + 16 * (index / 8)}, {12, 12},
                 {.velocity = {0, 4}, .spin = 0.02F * static_cast<float>(index % 5)});
    CHECK(lab.run(1200).count_in("water", {0, 0, 120, 300}) > 4700);
    CHECK(lab.count("water") == 4800);
}

TEST_CASE("A sleeping raft goes down with its water", "[long]") {
    Lab lab({240, 200});
    lab.box("wall", {120, 0}, {2, 122})
        .box("wall", {0, 120}, {120, 2})
        .box("water", {0, 60}, {120, 60})
        .body("wood", {40, 50}, {40, 10});
    REQUIRE(lab.settles_within(2000));
    CHECK(lab.box("empty", {120, 60}, {2, 60}).run(1400).body_center().y > 110);
}

TEST_CASE("A falling stream turns a wheel, and so does a current", "[long]") {
    const bool from_above = GENERATE(true, false);
    Lab lab({300, 160}, {.edges = Edges::Open});
    lab.sandbox().perform(Draw{.patches = {{"wood", Line{{120, 100}, {180, 100}, 3}},
                                           {"wood", Line{{150, 70}, {150, 130}, 3}},
                                           {"wood", Line{{129, 79}, {171, 121}, 3}},
                                           {"wood", Line{{129, 121}, {171, 79}, 3}}},
                               .body = BodyOptions{}});
    lab.sandbox().perform(Join{JointKind::Pin, {150, 100}, {150, 100}});
    if (!from_above) lab.box("wall", {0, 138}, {260, 2}).box("wall", {0, 0}, {2, 138});
    float turn = 0;
    for (int tick = 0; tick < 900; ++tick)
        turn +=
            lab.draw("water", from_above ? Rect{168, 0, 178, 1} : Rect{2, 100, 50, 101}, 0.6).turn_within(1);
    CAPTURE(from_above);
    CHECK(turn * (from_above ? 1 : -1) > 3);
}

TEST_CASE("A piston lifts another, and nothing gets past either", "[long]") {
    Lab lab({120, 200});
    lab.box("wall", {0, 0}, {120, 200}).box("empty", {10, 0}, {20, 190}).box("empty", {70, 0}, {40, 190});
    lab.box("water", {10, 110}, {20, 80}).box("water", {70, 110}, {40, 80}).box("water", {10, 176}, {100, 14});
    lab.body("concrete", {10, 90}, {20, 20}).body("wood", {70, 90}, {40, 20}).run(900);
    // They weigh as 48 and 12 cells of water, and the wide one moves a third of the difference.
    CHECK(std::abs(100 - lab.body_center(1).y - 12) < 3);
    CHECK(lab.count_in("water", {0, 0, 120, 85}) + lab.count_in("water", {0, 85, 40, 115}) < 20);
}

TEST_CASE("A flood sweeps a stack of crates away") {
    Lab lab({500, 140});
    lab.box("water", {0, 40}, {100, 100});
    for (int y = 128; y > 90; y -= 12) lab.body("wood", {140, y}, {12, 12});
    lab.run(130);
    for (std::size_t crate = 0; crate < 4; ++crate) CHECK(lab.body_center(crate).x > 180);
}

}  // namespace scree::test
