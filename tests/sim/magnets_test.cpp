#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {
namespace {

/// A bar magnet under which there is room for a heap, with a battery on top.
Lab& add_bar_magnet(Lab& lab) {
    return lab.box("magnet", {50, 50}, {24, 6}).box("battery", {60, 48}, {2, 2});
}

}  // namespace

TEST_CASE("A magnet of any shape holds iron against its own cells, at rest") {
    const int form = GENERATE(0, 1, 2, 3);
    CAPTURE(form);
    Lab lab({200, 140});
    if (form <= 1) lab.box("magnet", {60, 20}, {60, 4}).box("magnet", {116, 20}, {4, 60});
    if (form == 1) lab.box("magnet", {60, 20}, {4, 60});
    if (form == 2) lab.draw("magnet", Circle{{90, 55}, 35}).draw("empty", Circle{{90, 55}, 31});
    if (form == 3) lab.draw("magnet", Line{{60, 8}, {130, 38}, 5});
    lab.box("battery", {88, 17}, {4, 4}).body("iron", {84, 38}, {6, 6});
    REQUIRE(lab.settles_within(900));
    float nearest = 100;
    for (const Point cell : lab.cells_of("magnet"))
        nearest = std::min(nearest, length(center_of(cell) - lab.body_center()));
    CHECK(nearest < 5);
}

TEST_CASE("A magnet lifts magnetic grains out of sand, sleeps with them, and drops them") {
    const bool is_erased = GENERATE(false, true);
    Lab lab({128, 80});
    lab.box("sand", {0, 74}, {128, 6}).draw("iron_ore", Rect{50, 72, 74, 74});
    const Counts counts = add_bar_magnet(lab).counts();
    REQUIRE(lab.settles_within(300));
    CHECK(lab.counts() == counts);
    CHECK(lab.count_in("iron_ore", Rect{50, 50, 74, 56}.grown(3)) == 48);
    CHECK(lab.count_in("sand", {0, 74, 128, 80}) == 128 * 6);

    const std::vector<Point> held = lab.cells_of("iron_ore");
    lab.sandbox().wake_all();
    CHECK(lab.settles_within(3));
    CHECK(lab.cells_of("iron_ore") == held);

    lab.box("empty", {50, 48}, {24, is_erased ? 8 : 2});
    REQUIRE(lab.settles_within(300));
    CHECK(lab.count_in("iron_ore", {0, 68, 128, 74}) == 48);
}

TEST_CASE("A magnet draws grains through water, and not through a thin wall") {
    Lab lab({128, 80});
    lab.box("water", {0, 53}, {128, 27});
    for (int x = 0; x < 128; ++x) lab.box("wall", {x, 58 + std::abs(x % 16 - 8)}, {1, 1});
    add_bar_magnet(lab).box("iron_ore", {50, 76}, {24, 2});
    REQUIRE(lab.settles_within(1200));
    for (const Point cell : lab.cells_of("iron_ore"))
        CHECK((cell.y > 58 + std::abs(cell.x % 16 - 8) && cell.y < 70));
    CHECK(lab.count("iron_ore") == 48);
}

TEST_CASE("A magnet on a body carries its grains along") {
    Lab lab({200, 80});
    lab.sandbox().perform(Draw{.patches = {{"magnet", Rect{20, 50, 44, 56}}, {"battery", Rect{30, 48, 34, 50}}},
                               .body = BodyOptions{}});
    lab.box("iron_ore", {20, 60}, {24, 4});
    lab.sandbox().perform(Join{JointKind::Piston, {32, 52}, {32, 52}, {.speed = 0.7F, .limits = {{0, 120}}}});
    REQUIRE(lab.settles_within(600));
    CHECK(lab.count_in("iron_ore", {125, 35, 180, 70}) == 96);
}

TEST_CASE("Held grains that are pasted without their magnet fall") {
    Lab source({128, 80});
    add_bar_magnet(source).box("iron_ore", {50, 72}, {24, 2}).run(60);
    Lab lab({128, 80});
    lab.sandbox().perform(Paste{std::make_shared<const Clip>(copy_from(source.world(), {0, 56, 128, 66})), {}});
    REQUIRE(lab.settles_within(300));
    CHECK(lab.count("iron_ore") > 40);
    CHECK(lab.count_in("iron_ore", {0, 70, 128, 80}) == lab.count("iron_ore"));
}

}  // namespace scree::test
