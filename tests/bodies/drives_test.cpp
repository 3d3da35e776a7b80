#include "scree/game/clip.hpp"
#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {
namespace {

Join piston_up(Point from, float stroke) {
    return {.kind = JointKind::Piston,
            .first = from,
            .second = from,
            .settings = {.speed = 1, .limits = {{0, stroke}}},
            .axis = {0, -1}};
}

float progress(const Lab& lab) {
    return lab.world().progress_of(lab.world().joints.at(0));
}

}  // namespace

TEST_CASE("A piston follows its wire with a load, and sleeps at each end") {
    Lab lab({100, 128});
    lab.body("wood", {30, 100}, {31, 5}).body("iron", {39, 88}, {13, 12}).box("cable", {2, 0}, {4, 1});
    Join join = piston_up({45, 102}, 60);
    join.wire = Point{4, 0};
    lab.sandbox().perform(join);
    CHECK(lab.settles_within(200));
    CHECK(std::abs(progress(lab)) < 0.5F);
    CHECK(lab.box("battery", {0, 0}, {2, 1}).settles_within(300));
    CHECK(std::abs(progress(lab) - 60) < 0.5F);
    CHECK(lab.center("iron").y < 36);
    CHECK(lab.box("empty", {0, 0}, {2, 1}).settles_within(300));
    CHECK(std::abs(progress(lab)) < 0.5F);
}

TEST_CASE("A copy of a piston in mid-stroke keeps its ends and its wire, turned and mirrored") {
    Lab lab({128, 128});
    lab.body("wood", {30, 100}, {5, 5}).box("cable", {22, 110}, {4, 1}).box("battery", {20, 110}, {2, 1});
    Join join = piston_up({32, 102}, 60);
    join.wire = Point{24, 110};
    lab.sandbox().perform(join);
    const Clip clip = copy_from(lab.run(21).world(), {20, 30, 40, 120}).turned_clockwise().mirrored();

    Lab other({128, 128});
    other.sandbox().perform(Paste{std::make_shared<const Clip>(clip), {10, 50}});
    const Vec2 start = other.body_center();
    CHECK(length(other.run(100).body_center() - start - Vec2{-40, 0}) < 2);
    CHECK(length(other.draw("empty", Circle{other.cells_of("battery").front(), 1}).run(100).body_center() -
                 start - Vec2{20, 0}) < 2);
}

TEST_CASE("Keys drive a motor to its limit, and it holds still without them") {
    Lab lab({100, 100});
    lab.body("iron", {48, 48}, {31, 5});
    lab.sandbox().perform(Join{JointKind::Motor,
                               {50, 50},
                               {50, 50},
                               {.speed = 0.05F, .limits = {{-1, 1}}, .keys = Keys::ShiftLeftRight}});
    lab.sandbox().perform(Steering{{1, 0}});
    CHECK(std::abs(progress(lab.run(100))) < 0.02F);
    lab.sandbox().perform(Steering{.shifted = {-1, 0}});
    CHECK(std::abs(progress(lab.run(100)) + 1) < 0.03F);
}

TEST_CASE("Keys wind a rope") {
    Lab lab({100, 128});
    lab.body("iron", {45, 100}, {11, 11});
    lab.sandbox().perform(Join{JointKind::Rope, {50, 105}, {50, 10}, {.speed = 0.5F, .keys = Keys::UpDown}});
    lab.sandbox().perform(Steering{above});
    CHECK(std::abs(lab.run(100).body_center().y - 55.5F) < 1);
}

TEST_CASE("A spring sags as its frequency says") {
    Lab lab({100, 200});
    lab.body("iron", {45, 95}, {11, 11});
    lab.sandbox().perform(Join{JointKind::Spring, {50, 10}, {50, 100}, {.frequency = 0.8F, .damping = 0.5F}});
    CHECK(lab.settles_within(600));
    CHECK(std::abs(lab.body_center().y - 100.5F - 17.8F) < 1);
}

TEST_CASE("A weld holds a beam level, unless it is asked to break under less") {
    const auto [breaking_load, holds] = GENERATE(table<float, bool>({{0, true}, {1000, true}, {100, false}}));
    Lab lab({100, 100});
    lab.body("wood", {20, 30}, {50, 5})
        .sandbox()
        .perform(Join{JointKind::Weld, {22, 32}, {22, 32}, {.breaking_load = breaking_load}});
    CHECK((lab.run(150).body_center().y < 34) == holds);
    CHECK(lab.world().joints.empty() != holds);
}

TEST_CASE("A joint is adjusted, mounted on a body, and taken off") {
    Lab lab({200, 100});
    lab.body("wood", {40, 48}, {21, 5})
        .body("iron", {100, 90}, {30, 10})
        .sandbox()
        .perform(Join{JointKind::Motor, {50, 50}, {50, 50}, {0.05F}});
    const int id = lab.world().joints.at(0).id;
    lab.run(30).sandbox().perform(Adjust{id, {-0.1F}});
    CHECK(std::abs(lab.run(30).world().bodies.at(0).motion.spin + 0.1F) < 0.005F);
    lab.sandbox().perform(Remount{id, {110, 95}});
    CHECK(lab.run(1).world().joints.at(0).second.body == lab.world().bodies.at(1).id);
    lab.sandbox().perform(Unjoin{id});
    CHECK(lab.run(200).body_center().y > 85);
}

TEST_CASE("A body is moved with its pin, turned, frozen and removed") {
    Lab lab({200, 100});
    lab.box("wall", {150, 0}, {50, 100})
        .body("wood", {20, 48}, {21, 5})
        .sandbox()
        .perform(Join{JointKind::Pin, {30, 50}, {30, 50}});
    const int id = lab.world().bodies.at(0).id;
    lab.sandbox().perform(Arrange{id, {100.5F, 30.5F}, 90 * radians_per_degree});
    CHECK(lab.run(60).extent("wood") == Rect{98, 20, 103, 41});
    lab.sandbox().perform(Arrange{id, {170, 30}, 0});
    CHECK(lab.run(1).extent("wood") == Rect{98, 20, 103, 41});

    lab.sandbox().perform(Unjoin{lab.world().joints.at(0).id});
    lab.sandbox().perform(Freeze{id});
    CHECK(lab.body("iron", {96, 4}, {9, 9}).settles_within(300));
    CHECK(lab.center("iron").y < 20);
    lab.sandbox().perform(Remove{id});
    CHECK(lab.run(100).count("wood") == 0);
    CHECK(lab.center("iron").y > 90);
}

}  // namespace scree::test
