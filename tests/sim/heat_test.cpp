#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {

TEST_CASE("Heat spreads evenly in all directions, across seams") {
    Lab lab({128, 128});
    lab.box("iron", {0, 0}, {128, 128}).hot_box("iron", {58, 62}, {5, 5}, 1400).run(80);
    const double above_it = lab.celsius_at({60, 56});
    CHECK(above_it > 50);
    for (const Point cell : {Point{60, 72}, Point{52, 64}, Point{68, 64}})
        CHECK(std::abs(lab.celsius_at(cell) - above_it) < 2);
}

TEST_CASE("Two bodies meet at the temperature that their heat capacities give, and then sleep") {
    Lab lab({16, 16});
    lab.hot_box("iron", {0, 0}, {8, 16}, 400).hot_box("gold", {8, 0}, {8, 16}, 100);
    REQUIRE(lab.settles_within(3000));
    const double iron = 7870.0 * 450;
    const double gold = 19300.0 * 129;
    CHECK(std::abs(lab.celsius_at({8, 8}) - (400 * iron + 100 * gold) / (iron + gold)) < 3);
}

TEST_CASE("Copper carries heat, wood hardly does, and wall not at all") {
    const auto warmth_through = [](const std::string& bar) {
        Lab lab({32, 16});
        return lab.box(bar, {0, 0}, {32, 16})
                   .hot_box("heater", {0, 0}, {2, 16}, 250)
                   .run(200)
                   .celsius_at({14, 8}) -
               20;
    };
    CHECK(warmth_through("copper") > 30);
    CHECK(warmth_through("wood") < 10);
    CHECK(warmth_through("wall") == 0);
}

TEST_CASE("Melting takes latent heat") {
    Lab lab({32, 32});
    lab.hot_box("ice", {0, 0}, {32, 24}, -1).hot_box("water", {0, 24}, {32, 8}, 60).run(6000);
    const double meltable = 256 * 998.0 * 4.18 * 60 / (917.0 * 334);
    CHECK(std::abs(static_cast<double>(768 - lab.count("ice")) - meltable) < 45);
}

TEST_CASE("A melt sets as what it was") {
    const std::string solid = GENERATE("copper", "gold", "lead", "iron", "stone", "glass", "wax");
    Lab lab({16, 16});
    lab.hot_box("heater", {0, 0}, {16, 16}, solid == "wax" ? 150 : 2000).box(solid, {2, 6}, {12, 4}).run(1200);
    CAPTURE(solid);
    REQUIRE(lab.count(solid) == 0);
    lab.box("cooler", {0, 0}, {16, 6})
        .box("cooler", {0, 10}, {16, 6})
        .box("cooler", {0, 0}, {2, 16})
        .box("cooler", {14, 0}, {2, 16});
    CHECK(lab.run(1500).count(solid) == 48);
}

TEST_CASE("Brine boils down to salt, and sand melts to glass") {
    Lab pan({32, 64});
    pan.box("heater", {0, 62}, {32, 2}).box("brine", {0, 58}, {32, 4});
    CHECK(pan.makes_within("salt", 600));

    Lab kiln({32, 32});
    kiln.hot_box("heater", {0, 30}, {32, 2}, 2200).box("sand", {0, 27}, {32, 3}).run(900);
    CHECK(kiln.box("cooler", {0, 30}, {32, 2}).run(900).count("glass") == 96);
}

TEST_CASE("A sealed box keeps cycling its water without losing a drop", "[long]") {
    Lab lab({40, 70});
    lab.box("heater", {0, 68}, {40, 2})
        .box("cooler", {0, 0}, {40, 2})
        .box("water", {0, 56}, {40, 12})
        .run(5000);
    int rain = 0;
    for (int sample = 0; sample < 100; ++sample) {
        lab.run(10);
        REQUIRE(lab.count("water") + lab.count("steam") + lab.count("ice") == 480);
        rain += lab.count_in("water", {0, 10, 40, 40});
    }
    CHECK(rain > 100);
    CHECK(lab.count("steam") > 10);
}

TEST_CASE("Steam condenses in open air, and a cooler freezes water") {
    CHECK(Lab({64, 200}).box("steam", {20, 190}, {20, 5}).makes_within("water", 600));
    CHECK(
        Lab({16, 16}).box("cooler", {0, 15}, {16, 1}).box("water", {0, 12}, {16, 3}).makes_within("ice", 600));
}

TEST_CASE("Fuel lights at its ignition point, with no flame") {
    CHECK(Lab({16, 16}).hot_box("wood", {0, 8}, {16, 8}, 350).makes_within("fire", 100));
    CHECK_FALSE(Lab({16, 16}).hot_box("wood", {0, 8}, {16, 8}, 250).makes_within("fire", 100));
}

}  // namespace scree::test
