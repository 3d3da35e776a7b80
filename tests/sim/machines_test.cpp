#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {
namespace {

/// A battery, and a wire along the floor that crosses a seam.
Lab& wire_up(Lab& lab) {
    return lab.box("battery", {0, 28}, {4, 4}).box("copper", {4, 30}, {96, 2});
}

bool is_lit(const Lab& lab, Point cell) {
    return lab.world().grid.get(cell).state != 0;
}

}  // namespace

TEST_CASE("A wire lights fuel only while it is whole") {
    const bool cut = GENERATE(false, true);
    Lab lab({100, 32});
    wire_up(lab).box("gunpowder", {90, 28}, {10, 2});
    if (cut) lab.box("empty", {50, 30}, {2, 2});
    CHECK(lab.run(200).count("gunpowder") == (cut ? 20 : 0));
}

TEST_CASE("A switch turns a lamp on, steadily, and off again") {
    Lab lab({100, 32});
    wire_up(lab).box("switch", {40, 28}, {6, 4}).box("lamp", {90, 26}, {6, 4});
    const Point lamp{92, 27};
    CHECK_FALSE(is_lit(lab.run(200), lamp));
    lab.sandbox().perform(Toggle{{42, 29}});
    lab.run(100);
    for (int tick = 0; tick < 50; ++tick) REQUIRE(is_lit(lab.run(1), lamp));
    lab.sandbox().perform(Toggle{{42, 29}});
    CHECK_FALSE(is_lit(lab.run(200), lamp));
}

TEST_CASE("One spark runs out, and the wire sleeps") {
    Lab lab({100, 32});
    lab.box("copper", {0, 10}, {100, 3}).box("spark", {0, 13}, {1, 1}).run(10);
    CHECK(is_lit(lab, {55, 11}));
    CHECK_FALSE(is_lit(lab.run(50), {55, 11}));
    CHECK(lab.settles_within(100));
}

TEST_CASE("Sparks split water, and heat a coil") {
    Lab tank({100, 32});
    wire_up(tank).box("water", {20, 20}, {80, 10});
    CHECK(tank.makes_within("hydrogen", 200));
    CHECK(tank.makes_within("oxygen", 200));

    Lab stove({100, 32});
    CHECK(wire_up(stove).box("coil", {50, 24}, {20, 6}).run(600).celsius_at({60, 25}) > 200);
}

TEST_CASE("A thermistor conducts only when hot") {
    const double celsius = GENERATE(20, 200);
    Lab lab({100, 32});
    wire_up(lab).hot_box("thermistor", {10, 16}, {20, 16}, celsius).box("lamp", {30, 20}, {2, 2}).run(45);
    CHECK(is_lit(lab, {31, 20}) == (celsius > 80));
}

TEST_CASE("A cloner copies what first touches it, and a void swallows it") {
    Lab lab({32, 64});
    lab.box("cloner", {12, 4}, {8, 1}).box("void", {0, 63}, {32, 1});
    CHECK(lab.settles_within(5));
    lab.box("oil", {12, 5}, {1, 1}).run(300);
    CHECK(lab.count("oil") > 15);
    CHECK(lab.count("oil") < 100);
    CHECK(lab.box("empty", {12, 4}, {8, 1}).run(200).counts() == Counts{{"void", 32}});
}

TEST_CASE("A fan blows gas and grains away from its open face") {
    const std::string blown = GENERATE("sand", "carbon_dioxide");
    Lab lab({120, 32});
    lab.box("fan", {0, 12}, {2, 20}).box(blown, {4, 26}, {10, 6}).run(120);
    CHECK(lab.center(blown).x > 20);
    CHECK(lab.count(blown) == 60);
}

}  // namespace scree::test
