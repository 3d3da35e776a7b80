#include <catch2/catch.hpp>

#include "scree/world/pressures.hpp"
#include "support/lab.hpp"

namespace scree::test {
namespace {

/// Two sealed tanks, and a live pump in the wall between them that works from left to right.
void add_tanks(Lab& lab) {
    lab.box("wall", {10, 20}, {96, 44}).box("empty", {12, 22}, {40, 40}).box("empty", {62, 22}, {40, 40});
    lab.box("pump", {52, 56}, {8, 6}).box("spout", {60, 56}, {2, 6}).box("battery", {56, 54}, {2, 2});
}

float atmospheres_at(const Lab& lab, Point cell) {
    const Chamber* chamber = lab.world().air.chamber_at(cell);
    return chamber != nullptr ? chamber->pressure / atmosphere : 0;
}

}  // namespace

TEST_CASE("A pump moves pressure from one tank to another, with gas or with plain air") {
    const std::string gas = GENERATE("carbon_dioxide", "empty");
    Lab lab({120, 80});
    add_tanks(lab);
    lab.box(gas, {12, 22}, {40, 40}).run(300);
    const float drawn = atmospheres_at(lab, {30, 24});
    CAPTURE(gas);
    CHECK(drawn < -0.1F);
    CHECK(std::abs(atmospheres_at(lab, {80, 24}) + drawn) < 0.02F);
}

TEST_CASE("A pump that has liquid to take moves no air") {
    Lab lab({120, 80});
    lab.box("wall", {60, 20}, {44, 44})
        .box("empty", {62, 22}, {40, 40})
        .box("wall", {0, 62}, {60, 2})
        .box("water", {0, 40}, {60, 22});
    lab.box("pump", {58, 30}, {2, 32}).box("spout", {60, 56}, {2, 6}).box("battery", {58, 28}, {2, 2}).run(300);
    REQUIRE(lab.count_in("water", {62, 22, 102, 62}) > 500);
    // The froth at the spout takes a little of it.
    const std::int64_t air = lab.world().air.chamber_at({80, 23})->gas.air / gas_in_a_cell;
    CHECK(air <= 1600);
    CHECK(air > 1350);
}

TEST_CASE("A pump that fills a sealed tank stalls, and leaves its air there") {
    Lab lab({140, 100});
    lab.box("wall", {70, 40}, {44, 44}).box("empty", {72, 42}, {40, 40}).box("wall", {0, 84}, {140, 2});
    lab.box("wall", {58, 40}, {2, 44}).box("water", {0, 44}, {58, 40}).box("pump", {58, 78}, {12, 4});
    lab.box("spout", {70, 78}, {2, 4}).box("battery", {62, 76}, {2, 2}).run(400);
    CHECK(lab.world().air.chamber_at({90, 43})->gas.air / gas_in_a_cell > 1470);
    CHECK(lab.run(1100).count_in("water", {72, 42, 112, 82}) < 1550);
    CHECK(lab.world().air.chamber_at({90, 42})->gas.air / gas_in_a_cell > 1470);
    CHECK(pressure_at(lab.world(), {90, 70}) == Approx(1100).margin(150));
}

TEST_CASE("A dry pump in the open air lets the world sleep") {
    Lab lab({64, 64});
    lab.box("pump", {20, 58}, {4, 6}).box("spout", {24, 58}, {2, 6}).box("battery", {18, 62}, {2, 2});
    CHECK(lab.settles_within(200));
}

TEST_CASE("What falls into a portal leaves the other as fast") {
    const std::string material = GENERATE("sand", "water");
    Lab lab({180, 200});
    lab.box("wall", {40, 0}, {2, 200}).box("blue_portal", {0, 196}, {40, 4}).box(material, {10, 90}, {20, 6});
    lab.box("wall", {96, 194}, {28, 6}).box("orange_portal", {100, 194}, {20, 2});
    float top = 194;
    for (int tick = 0; tick < 100; ++tick) {
        for (const Particle& particle : lab.run(1).world().particles)
            if (particle.position.x > 42) top = std::min(top, particle.position.y);
        for (const Point cell : lab.cells_of(material))
            if (cell.x > 42) top = std::min(top, static_cast<float>(cell.y));
    }
    CAPTURE(material);
    CHECK(194 - top > 50);
    // It falls 106 cells at most, and whatever falls starts at over a cell a tick.
    CHECK(194 - top < 140);
}

TEST_CASE("A pump's intake gives air once in a tick, however many spouts there are") {
    const auto drawn_through = [](int intakes) {
        Lab lab({120, 80}, {.materials = "[material.pump]\nspread = 1"});
        lab.box("wall", {10, 20}, {96, 44}).box("empty", {12, 22}, {40, 40}).box("empty", {62, 22}, {40, 40});
        lab.box("pump", {52, 58}, {2, intakes}).box("pump", {54, 24}, {6, 38}).box("battery", {56, 22}, {2, 2});
        for (int spout = 0; spout < 6; ++spout) lab.box("spout", {60, 58 - 6 * spout}, {2, 4});
        return -atmospheres_at(lab.run(40), {30, 24});
    };
    const float through_one = drawn_through(1);
    CHECK(through_one > 0.01F);
    CHECK(std::abs(drawn_through(4) / through_one - 4) < 0.3F);
}

}  // namespace scree::test
