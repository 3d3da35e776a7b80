// Sealed air: the gas law, the work that it does, and the vessels that it bursts.

#include "scree/world/pressures.hpp"
#include "support/catch.hpp"
#include "support/lab.hpp"
#include "support/random_scene.hpp"

namespace scree::test {

namespace {

Lab& hollow_box(Lab& lab, const std::string& material, Rect outside, int thickness) {
    return lab.draw(material, outside).draw("empty", outside.grown(-thickness));
}

Lab& pump(Lab& lab, Point cell, float cells_a_tick, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        lab.sandbox().perform(Gust{cell, cells_a_tick});
        lab.run(1);
    }
    return lab;
}

std::int64_t sealed_gas(const Lab& lab) {
    std::int64_t gas = 0;
    for (const Chamber& chamber : lab.world().air.chambers) gas += chamber.gas.total();
    return gas;
}

}  // namespace

TEST_CASE("Sealed air has the pressure that its temperature gives, and then sleeps") {
    const double celsius = GENERATE(313.0, -126.5);
    Lab lab({80, 60});
    lab.box("wall", {9, 9}, {33, 33})
        .hot_box("heater", {10, 10}, {31, 31}, celsius)
        .box("empty", {12, 12}, {27, 27});
    REQUIRE(lab.settles_within(1000));
    CHECK(std::abs(pressure_at(lab.world(), {25, 25}) - 101.3 * ((celsius + 273.15) / 293.15 - 1)) < 2);
    CHECK(pressure_at(lab.world(), {60, 25}) == 0);
    CHECK(pressure_at(lab.world(), {9, 25}) == 0);
}

TEST_CASE("A piston squeezes air by Boyle's law", "[long]") {
    Lab lab({60, 260});
    lab.box("wall", {8, 0}, {24, 260}).box("empty", {10, 0}, {20, 250}).body("lead", {10, 10}, {20, 40});
    REQUIRE(lab.settles_within(6000));
    const float atmospheres = 1 + 40 * 11.34F / 475;
    CHECK(std::abs(250 - (lab.body_center().y + 20) - 200 / atmospheres) < 6);
}

TEST_CASE("Dividing a chamber and joining it again loses no gas") {
    Lab lab({100, 60});
    pump(hollow_box(lab, "wall", {10, 10, 90, 50}, 1), {20, 30}, 100, 20);
    const std::int64_t gas = sealed_gas(lab);
    const float pressure = pressure_at(lab.world(), {80, 30});
    CHECK(pressure > 60);
    // What is drawn leaves the pressure as it was.
    CHECK(std::abs(pressure_at(lab.box("ice", {50, 11}, {1, 38}).run(1).world(), {80, 30}) - pressure) < 5);
    CHECK(lab.world().air.chambers.size() == 2);
    const std::int64_t divided = sealed_gas(lab);
    CHECK(divided < gas);
    lab.sandbox().perform(Warm{{{50, 30}, 3}, 90});
    REQUIRE(lab.makes_within("water", 200));
    CHECK(sealed_gas(lab.run(100)) == divided);
}

TEST_CASE("A leaking chamber that is opened wide to a stronger one keeps the gas of both") {
    const bool is_left_stronger = GENERATE(true, false);
    Lab lab({240, 120});
    hollow_box(lab, "wall", {10, 10, 230, 110}, 1).box("wall", {119, 11}, {2, 98});
    const Point strong{is_left_stronger ? 60 : 180, 60};
    const Point weak{240 - strong.x, 60};
    pump(pump(lab, strong, 1000, 30), weak, 500, 20).box("empty", {weak.x, 10}, {1, 1}).run(2);
    const float high = pressure_at(lab.world(), strong);
    const float low = pressure_at(lab.world(), weak);
    REQUIRE(low > 30);
    REQUIRE(high > low + 100);
    lab.box("empty", {119, 11}, {2, 98}).run(2);
    CHECK(std::abs(pressure_at(lab.world(), strong) - (high + low) / 2) < 15);
    CHECK(std::abs(pressure_at(lab.world(), weak) - (high + low) / 2) < 15);
}

TEST_CASE("Sand that shifts in a sealed glass leaves its air as it was", "[long]") {
    const int seed = GENERATE(range(0, seeds(3)));
    Lab lab({70, 140}, {.seed = static_cast<std::uint64_t>(seed)});
    hollow_box(lab, "glass", {10, 10, 60, 130}, 1)
        .box("glass", {10, 70}, {50, 1})
        .box("empty", {33, 70}, {4, 1})
        .box("sand", {11, 40}, {48, 30});
    for (int tick = 0; tick < 300; ++tick) REQUIRE(std::abs(pressure_at(lab.run(1).world(), {12, 75})) < 10);
    CHECK(lab.count("shards") == 0);
}

TEST_CASE("Suction lifts water", "[long]") {
    Lab lab({80, 200});
    lab.box("water", {0, 160}, {80, 40})
        .box("wall", {30, 20}, {14, 170})
        .box("empty", {32, 22}, {10, 138})
        .box("water", {32, 160}, {10, 30});
    pump(lab, {36, 30}, -4, 150).run(600);
    const int lifted = lab.depth("water", 36) - lab.depth("water", 5);
    CHECK(lifted > 40);
    CHECK(std::abs(pressure_at(lab.world(), {36, 30}) + static_cast<float>(lifted) * 101.3F / 475) < 2);
}

TEST_CASE("Steam lifts a piston, which comes down again when it condenses", "[long]") {
    Lab lab({80, 400});
    lab.box("wall", {20, 0}, {34, 400})
        .box("empty", {22, 0}, {30, 396})
        .box("water", {22, 380}, {30, 14})
        .hot_box("heater", {22, 394}, {30, 2}, 300)
        .body("iron", {22, 360}, {30, 20});
    while (lab.body_center().y > 290 && lab.world().tick < 2000) lab.run(1);
    CHECK(lab.body_center().y <= 290);
    CHECK(lab.count_in("water", {0, 0, 80, 270}) == 0);
    CHECK(lab.hot_box("heater", {22, 394}, {30, 2}, 5).run(2500).body_center().y > 345);
}

TEST_CASE("A vessel bursts at a pressure that grows with its material and its thickness") {
    const auto bursts_at = [](const std::string& material, int thickness) {
        Lab lab({80, 80});
        hollow_box(lab, material, Rect{30, 30, 50, 50}.grown(thickness), thickness);
        float highest = 0;
        for (int tick = 0; tick < 150; ++tick)
            highest = std::max(highest, pressure_at(pump(lab, {40, 40}, 100, 1).world(), {40, 40}));
        return highest;
    };
    CHECK(std::abs(bursts_at("glass", 1) - 100) < 30);
    CHECK(std::abs(bursts_at("glass", 3) - 300) < 30);
    CHECK(std::abs(bursts_at("iron", 2) - 950) < 30);
    CHECK(std::abs(bursts_at("wall", 1) - highest_pressure * kilopascals_per_unit) < 1);
}

TEST_CASE("A boiler bursts with a bang unless it has a vent", "[long]") {
    const bool has_vent = GENERATE(false, true);
    Lab lab({124, 120});
    hollow_box(lab, "glass", {40, 70, 84, 122}, 2)
        .box("water", {42, 90}, {40, 28})
        .hot_box("heater", {42, 118}, {40, 2}, 300);
    if (has_vent) lab.box("empty", {56, 70}, {8, 2});
    int bangs = 0;
    for (int tick = 0; tick < 900; ++tick)
        bangs +=
            static_cast<int>(std::ranges::count(lab.run(1).world().events, Event::Kind::Blast, &Event::kind));
    CAPTURE(has_vent);
    CHECK((bangs == 0) == has_vent);
    CHECK((lab.count("shards") == 0) == has_vent);
}

TEST_CASE("Gunpowder fires a ball, even a loose one") {
    const int bore = GENERATE(10, 12);
    Lab lab({100, 600});
    lab.box("wall", {40, 520}, {bore + 6, 80})
        .box("empty", {43, 520}, {bore, 77})
        .box("gunpowder", {43, 577}, {bore, 20})
        .body("iron", {43, 567}, {10, 10});
    CHECK(lab.run(30).box("fire", {47, 594}, {2, 2}).run(50).body_center().y < 400);
}

TEST_CASE("A rocket with no fins lifts off on its exhaust, and mostly climbs twice its length", "[long]") {
    const auto climb = [](std::uint64_t seed) {
        Lab lab({200, 900}, {.seed = seed});
        lab.sandbox().perform(Draw{.patches = {{"iron", Rect{90, 820, 110, 822}},
                                               {"iron", Rect{90, 820, 92, 870}},
                                               {"iron", Rect{108, 820, 110, 870}},
                                               {"iron", Rect{90, 868, 98, 870}},
                                               {"iron", Rect{102, 868, 110, 870}},
                                               {"rocket_fuel", Rect{92, 822, 108, 856}}},
                                   .body = BodyOptions{}});
        lab.box("wall", {88, 870}, {6, 30}).box("wall", {106, 870}, {6, 30}).box("fire", {92, 856}, {16, 4});
        float highest = 900;
        for (int tick = 0; tick < 200; ++tick) highest = std::min(highest, lab.run(1).body_center().y);
        return 845 - highest;
    };
    // When it tumbles is a matter of chance, and about one rocket in ten does so at once. A median
    // needs several flights, however few seeds are asked for.
    std::vector<float> climbs;
    for (int seed = 1; seed <= std::max(21, seeds(21)); ++seed) climbs.push_back(climb(seed));
    std::ranges::sort(climbs);
    CHECK(climbs.front() > 15);
    CHECK(climbs[climbs.size() / 2] > 100);
}

TEST_CASE("A fire dies in a sealed jar, unless it brings its own air or is given some", "[long]") {
    const auto share_left = [](const std::string& fuel, float air_a_tick) {
        Lab lab({120, 160});
        hollow_box(lab, "wall", {30, 120, 90, 160}, 2)
            .box(fuel, {40, 140}, {40, 18})
            .box("fire", {40, 138}, {40, 2});
        pump(lab, {35, 125}, air_a_tick, 1200);
        return static_cast<double>(lab.count(fuel)) / 720;
    };
    CHECK(share_left("wood", 0) > 0.55);
    CHECK(share_left("wood", 25) < 0.4);
    CHECK(share_left("fuse", 0) < 0.05);
}

TEST_CASE("Nothing in a sealed box takes its pressure past the limit", "[long]") {
    Lab lab({80, 80});
    hollow_box(lab, "wall", {10, 10, 70, 70}, 1)
        .box("cloner", {20, 11}, {8, 1})
        .box("water", {20, 12}, {8, 1})
        .hot_box("heater", {11, 66}, {58, 3}, 3000)
        .box("fan", {60, 30}, {2, 20});
    for (int tick = 0; tick < 900; ++tick)
        for (const Chamber& chamber : lab.run(1).world().air.chambers)
            REQUIRE(chamber.pressure <= highest_pressure);
    CHECK(pressure_at(lab.world(), {40, 14}) > 1000);
}

}  // namespace scree::test
