#include "scree/game/clip.hpp"
#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {

TEST_CASE("A conveyor carries a heap across chunks without changing its shape") {
    const int way = GENERATE(-1, 1);
    Lab lab({300, 100});
    lab.box(way > 0 ? "conveyor_right" : "conveyor_left", {0, 66}, {300, 3}).box("sand", {140, 54}, {20, 12});
    std::vector<Point> heap = lab.run(80).cells_of("sand");
    for (Point& cell : heap) cell.x += 70 * way;
    CHECK(lab.run(140).cells_of("sand") == heap);
}

TEST_CASE("A conveyor drops its load over its end, and then sleeps") {
    const int rise = GENERATE(0, 30, -20);
    CAPTURE(rise);
    Lab lab({240, 140});
    lab.draw("conveyor_right", Line{{10, 60}, {140, 60 - rise}, 3});
    lab.box("sand", {30, 40}, {10, 6}).body("wood", {60, 30}, {10, 8});
    REQUIRE(lab.settles_within(1500));
    CHECK(lab.count_in("sand", {110, 100, 240, 140}) == 60);
    CHECK(lab.body_center().x > 140);
}

TEST_CASE("A crate rides up a belt of any gentle slope") {
    const int rise = GENERATE(range(4, 47, 3));
    const std::string material = GENERATE("wood", "iron", "glass");
    CAPTURE(rise, material);
    Lab lab({240, 140});
    lab.draw("conveyor_right", Line{{10, 60}, {140, 60 - rise}, 3})
        .body(material, {20, 50 - rise / 6}, {10, 8});
    CHECK(lab.run(600).body_center().y > 100);
    CHECK(lab.body_center().x > 120);
}

TEST_CASE("A conveyor carries rubble, and leaves a wall that stands on it") {
    const int rise = GENERATE(0, 30, -20);
    CAPTURE(rise);
    Lab lab({240, 140});
    lab.draw("conveyor_right", Line{{10, 60}, {140, 60 - rise}, 3}).box("glass", {11, 50}, {3, 9});
    World& world = lab.sandbox().watch({});
    const Atom crumb{.material = id_in(world, "brick").value()};
    Rect::sized({30, 30}, {8, 4}).for_each([&](Point at) {
        world.particles.push_back({crumb, center_of(at)});
    });
    const std::vector<Point> wall = lab.cells_of("glass");
    REQUIRE(lab.settles_within(1500));
    CHECK(lab.count_in("brick", {110, 100, 240, 140}) == 32);
    CHECK(lab.cells_of("glass") == wall);
}

TEST_CASE("Grains that a conveyor has carried against a wall sleep") {
    Lab lab({100, 60});
    lab.box("conveyor_left", {0, 50}, {100, 2}).box("sand", {60, 44}, {10, 6});
    CHECK(lab.settles_within(3000));
    CHECK(lab.count_in("sand", {0, 0, 40, 50}) == 60);
}

TEST_CASE("A conveyor with a plug runs only while that is live") {
    Lab lab({200, 60});
    lab.box("conveyor_right", {10, 40}, {180, 3}).box("plug", {20, 43}, {2, 2});
    // The circuit is first worked out at the end of a tick.
    lab.run(1);
    REQUIRE(lab.box("sand", {20, 38}, {6, 2}).body("wood", {60, 32}, {8, 8}).settles_within(200));
    const float sand = lab.center("sand").x;
    CHECK(std::abs(lab.body_center().x - 64) < 0.1F);
    lab.box("battery", {20, 45}, {2, 2}).run(100);
    REQUIRE(lab.box("empty", {20, 45}, {2, 2}).settles_within(200));
    CHECK(std::abs(lab.center("sand").x - sand - 50) < 2);
    CHECK(std::abs(lab.body_center().x - 114) < 3);
}

TEST_CASE("A body of conveyor crawls, as a tracked vehicle does") {
    Lab lab({200, 40});
    CHECK(std::abs(lab.body("conveyor_right", {20, 32}, {30, 8}).run(200).body_center().x - 135) < 5);
}

TEST_CASE("A mirrored conveyor runs the other way") {
    Lab lab({100, 60});
    lab.box("conveyor_right", {10, 40}, {60, 2}).body("conveyor_left", {20, 10}, {6, 4});
    const Clip clip = copy_from(lab.world(), {0, 0, 100, 60}).mirrored();
    Lab other({100, 60});
    other.sandbox().perform(Paste{std::make_shared<const Clip>(clip), {0, 0}});
    CHECK(other.counts() == Counts{{"conveyor_left", 120}, {"conveyor_right", 24}});
    CHECK(other.box("sand", {50, 39}, {1, 1}).run(20).center("sand").x < 42);
}

}  // namespace scree::test
