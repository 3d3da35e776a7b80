#include <catch2/catch.hpp>

#include "scree/world/pressures.hpp"
#include "support/lab.hpp"

namespace scree::test {
namespace {

/// A hollow square of steel with a vane in it, and water in its lower part.
void add_drum(Lab& lab, Point corner, int side, const BodyOptions& options = {}) {
    const Rect outside = Rect::sized(corner, {side, side});
    lab.sandbox().perform(
        Draw{.patches = {{"steel", outside},
                         {"empty", outside.grown(-2)},
                         {"steel", Rect::sized(corner + Point{side / 2 - 1, 0}, {3, side / 2 + 2})}},
             .body = options});
    lab.box("water", corner + Point{2, side * 5 / 8}, {side - 4, side * 3 / 8 - 2});
}

int water_in_drum(const Lab& lab) {
    const World& world = lab.world();
    const Body& drum = world.bodies.at(0);
    const auto is_inside = [&](Point cell) { return drum.slot_at(cell) != Slot::Outside; };
    return static_cast<int>(std::ranges::count_if(lab.cells_of("water"), is_inside) +
                            std::ranges::count_if(world.particles, [&](const Particle& each) {
                                return is_inside(cell_at(each.position));
                            }));
}

/// A snug piston bears on a cylinder that is full of water, and that ends at x = 108.
void add_ram(Lab& lab, float strength) {
    lab.box("wall", {10, 30}, {100, 24})
        .box("empty", {10, 32}, {98, 20})
        .box("water", {52, 32}, {56, 20})
        .body("iron", {40, 32}, {12, 20});
    lab.sandbox().perform(Join{.kind = JointKind::Piston,
                               .first = {46, 42},
                               .second = {46, 42},
                               .settings = {.speed = 0.5F, .strength = strength, .limits = {{0, 54}}}});
}

}  // namespace

TEST_CASE("A sealed drum that is turned keeps every atom", "[long]") {
    const auto [side, spin] =
        GENERATE(table<int, float>({{48, 0.1F}, {50, 0.105F}, {44, -0.15F}, {32, -0.04F}, {64, 0.02F}}));
    Lab lab({128, 128});
    add_drum(lab, Point{64, 64} - Point{side / 2, side / 2}, side);
    const std::int64_t water = lab.count("water");
    lab.sandbox().perform(Join{JointKind::Motor, {64, 64}, {64, 64}, {.speed = spin, .strength = 10}});
    CAPTURE(side);
    CHECK(std::abs(lab.run(1000).world().bodies.at(0).motion.spin - spin) < 0.01F);
    CHECK(water_in_drum(lab) == water);
}

TEST_CASE("A sealed drum that tumbles down a slope keeps every atom", "[long]") {
    Lab lab({300, 200});
    lab.draw("wall", Line{{0, 60}, {170, 199}, 4});
    add_drum(lab, {10, 10}, 32, {.spin = 0.05F});
    const std::int64_t water = lab.count("water");
    CHECK(lab.run(500).body_center().x > 150);
    REQUIRE(lab.world().bodies.size() == 1);
    CHECK(water_in_drum(lab) == water);
}

TEST_CASE("No piston passes through trapped liquid") {
    Lab lab({130, 70});
    add_ram(lab, GENERATE(1.0F, 30.0F, 100.0F));
    CHECK(lab.run(300).body_center().x < 49);
    CHECK(lab.count("water") == 56 * 20);
}

TEST_CASE("Squeezed water bursts glass") {
    Lab lab({130, 70});
    add_ram(lab, 10);
    lab.box("water", {108, 32}, {1, 20}).box("glass", {109, 32}, {1, 20});
    CHECK(lab.run(400).count_in("glass", {109, 32, 110, 52}) < 20);
}

TEST_CASE("A pressure sensor feels a full pipe") {
    const bool is_squeezed = GENERATE(false, true);
    Lab lab({130, 70});
    add_ram(lab, is_squeezed ? 3 : 0.01F);
    lab.box("pressure_sensor", {108, 40}, {2, 4}).box("copper", {110, 40}, {10, 2}).run(100);
    CHECK(lab.box("tnt", {120, 40}, {1, 1}).run(100).count("tnt") == (is_squeezed ? 0 : 1));
}

TEST_CASE("A full bottle glugs through a neck of two cells, and not through one of one", "[long]") {
    const int neck = GENERATE(1, 2);
    Lab lab({120, 120});
    lab.box("glass", {30, 10}, {44, 44}).box("water", {32, 12}, {40, 40}).box("empty", {51, 52}, {neck, 2});
    CHECK((lab.run(2400).count_in("water", {32, 12, 72, 52}) < 1200) == (neck == 2));
}

TEST_CASE("A strand of plant is no dam, and a hedge is", "[long]") {
    const int thickness = GENERATE(1, 2);
    Lab lab({120, 60});
    lab.box("plant", {60, 20}, {thickness, 40}).box("water", {0, 30}, {60, 30});
    REQUIRE(lab.settles_within(6000));
    // Only liquid under a head of two cells seeps.
    const double step =
        (lab.count_in("water", {0, 0, 60, 60}) - lab.count_in("water", {60, 0, 120, 60})) / 60.0;
    CHECK(std::abs(step - (thickness == 1 ? 0 : 30)) < 2.5);
}

TEST_CASE("Algae that line a strand of plant do not stop the seepage") {
    Lab lab({60, 40}, {.materials = "[material.algae]\nspread = 0\n"});
    lab.box("plant", {30, 5}, {1, 35}).box("water", {0, 10}, {30, 30}).box("algae", {29, 10}, {1, 30});
    CHECK(lab.run(3).count("water") - lab.count_in("water", {0, 0, 30, 40}) > 10);
}

TEST_CASE("A pond drains past a strand of plant within seconds") {
    const std::uint64_t seed = GENERATE(range(1, 11));
    Lab lab({120, 60}, {.seed = seed});
    lab.box("plant", {60, 10}, {1, 50}).box("water", {0, 20}, {60, 40}).box("void", {61, 59}, {59, 1});
    CHECK(lab.run(900).count("water") < 60 * 6);
}

}  // namespace scree::test
