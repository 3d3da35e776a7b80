#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {
namespace {

Lab& drop_player(Lab& lab, Point corner) {
    return lab.body("skin", corner, {5, 12}, {.is_player = true}).run(40);
}

Vec2 steered(Lab& lab, Point direction, int ticks) {
    lab.sandbox().perform(Steer{direction});
    return lab.run(ticks).world().player()->center_in_world();
}

}  // namespace

TEST_CASE("The player walks, climbs small steps, and is stopped by a wall") {
    Lab lab({300, 100});
    lab.box("stone", {60, 96}, {240, 4}).box("stone", {100, 92}, {200, 4}).box("stone", {200, 60}, {10, 40});
    const Vec2 reached = steered(drop_player(lab, {10, 80}), {1, 0}, 300);
    CHECK(length(reached - Vec2{197.5F, 86}) < 1.5F);
    lab.sandbox().perform(Steer{});
    CHECK(lab.settles_within(200));
}

TEST_CASE("The player jumps, but only from the ground") {
    Lab lab({64, 200});
    drop_player(lab, {30, 185});
    float highest = 200;
    for (int tick = 0; tick < 200; ++tick) highest = std::min(highest, steered(lab, above, 1).y);
    CHECK(highest < 175);
    CHECK(highest > 160);
}

TEST_CASE("The player crosses a dune under falling sand, and can stand on its slope") {
    Lab lab({300, 120});
    lab.box("sand", {120, 60}, {30, 60}).run(300);
    drop_player(lab, {10, 100});
    const Vec2 on_slope = steered(lab, {1, 0}, 110);
    steered(lab, here, 20);
    const Vec2 stopped = steered(lab, here, 1);
    CHECK(on_slope.y < 108);
    CHECK(length(steered(lab, here, 120) - stopped) < 2);
    lab.draw("sand", Rect{100, 0, 300, 30}, 0.1);
    CHECK(steered(lab, {1, 0}, 200).x > 260);
}

TEST_CASE("The player swims, and leaps out onto the bank") {
    Lab lab({200, 160});
    lab.box("water", {0, 80}, {140, 80}).box("stone", {140, 76}, {60, 84});
    CHECK(steered(drop_player(lab, {20, 20}), below, 120).y > 140);
    const Vec2 reached = steered(lab, {1, -1}, 500);
    CHECK(reached.x > 180);
    CHECK(reached.y < 76);
}

TEST_CASE("The player pushes a crate") {
    Lab lab({300, 64});
    lab.body("wood", {40, 50}, {14, 14});
    steered(drop_player(lab, {10, 50}), {1, 0}, 200);
    CHECK(lab.body_center(0).x > 90);
}

}  // namespace scree::test
