#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {
namespace {

Lab& drop_player(Lab& lab, Point corner) {
    return lab.body("skin", corner, {5, 12}, {.is_player = true}).run(40);
}

Vec2 steered(Lab& lab, Point direction, int ticks) {
    lab.sandbox().perform(Steering{direction});
    return lab.run(ticks).world().player()->center_in_world();
}

}  // namespace

TEST_CASE("The player walks, climbs small steps, and is stopped by a wall") {
    Lab lab({300, 100});
    lab.box("stone", {60, 96}, {240, 4}).box("stone", {100, 92}, {200, 4}).box("stone", {200, 60}, {10, 40});
    const Vec2 reached = steered(drop_player(lab, {10, 80}), {1, 0}, 300);
    CHECK(length(reached - Vec2{197.5F, 86}) < 1.5F);
    lab.sandbox().perform(Steering{});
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

TEST_CASE("The player dies of each harm, and comes back whole where they began") {
    const auto [harm, material] = GENERATE(table<Harm, std::string>({{Harm::Burns, "lava"},
                                                                     {Harm::Poison, "acid"},
                                                                     {Harm::Crushing, "lead"},
                                                                     {Harm::Suffocation, "sand"}}));
    CAPTURE(material);
    Lab lab({100, 64});
    steered(drop_player(lab, {10, 50}), {1, 0}, 100);
    steered(lab, here, 1);
    lab.box("wall", {80, 20}, {2, 44});
    if (harm == Harm::Crushing)
        lab.body(material, {83, 10}, {17, 30});
    else
        lab.sandbox().perform(Draw{.patches = {{material, Rect{82, 30, 100, 64}}}, .over = Over::Fluids});
    while (lab.world().tick < 1600 && lab.world().person().vitals.value().is_alive()) lab.run(1);
    CHECK_FALSE(lab.world().person().vitals.value().is_alive());
    CHECK(lab.world().person().vitals.value().harm == harm);

    lab.run(Vitals::ticks_to_return + 10);
    CHECK(lab.world().person().vitals.value().health == 1);
    CHECK(lab.count_in("skin", lab.world().player()->footprint) == 60);
    CHECK(std::abs(lab.world().player()->center_in_world().x - 12.5F) < 1);
}

TEST_CASE("A player who is erased stays away") {
    Lab lab({64, 64});
    drop_player(lab, {10, 50}).box("empty", {0, 40}, {30, 24}).run(Vitals::ticks_to_return + 10);
    CHECK(lab.count("skin") == 0);
    CHECK(lab.settles_within(1));
}

TEST_CASE("The player carries a crate and throws it, but cannot lift a safe") {
    const std::string material = GENERATE("wood", "lead");
    Lab lab({300, 64});
    drop_player(lab.body(material, {18, 54}, {10, 10}), {10, 50}).sandbox().perform(Carry{});
    if (material == "lead") {
        CHECK(lab.run(30).body_center(0).y > 58);
        return;
    }

    const Vec2 player = steered(lab.run(30), {1, 0}, 60);
    CHECK(length(lab.body_center(0) - player - Vec2{0, -13}) < 3);
    lab.sandbox().perform(Carry{});
    steered(lab, here, 90);
    CHECK(lab.body_center(0).x > player.x + 60);
}

TEST_CASE("The player sprays the way that they face") {
    Lab lab({200, 64});
    steered(drop_player(lab, {150, 50}), {-1, 0}, 5);
    steered(lab, here, 5);
    for (int tick = 0; tick < 40; ++tick) lab.run(1).sandbox().perform(Spray{"sand"});
    CHECK(lab.run(100).count_in("sand", {0, 0, 120, 64}) == 40);
}

}  // namespace scree::test
