#include "scree/game/clip.hpp"
#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {

TEST_CASE("A pinned plank swings about its pin, until the atom there is erased") {
    Lab lab({200, 200});
    lab.body("wood", {100, 50}, {60, 5}).sandbox().perform(Join{JointKind::Pin, {102, 52}, {102, 52}});
    CHECK(std::abs(length(lab.run(30).body_center() - Vec2{102.5F, 52.5F}) - 27.5F) < 0.5F);
    CHECK(lab.body_center().y > 70);
    lab.draw("empty", Circle{{102, 52}, 2}).run(120);
    CHECK(lab.world().joints.empty());
    CHECK(lab.body_center().y > 150);
}

TEST_CASE("A joint stays with its piece when a body is cut") {
    Lab lab({200, 200});
    lab.body("wood", {40, 50}, {121, 5}).sandbox().perform(Join{JointKind::Pin, {100, 52}, {100, 52}});
    lab.box("empty", {140, 0}, {3, 200}).run(200);
    CHECK(lab.world().joints.size() == 1);
    CHECK(lab.world().bodies.size() == 2);
    CHECK(lab.name_at({100, 52}) == "wood");
}

TEST_CASE("A motor turns at its speed") {
    Lab lab({100, 100});
    lab.body("iron", {30, 48}, {41, 5}).sandbox().perform(Join{JointKind::Motor, {50, 50}, {50, 50}, {-0.05F}});
    CHECK(std::abs(lab.run(200).world().bodies.at(0).motion.spin + 0.05F) < 0.001F);
}

TEST_CASE("A rope holds at its length, and goes with the terrain that it is tied to") {
    Lab lab({200, 200});
    lab.box("stone", {95, 10}, {10, 4})
        .body("iron", {140, 8}, {9, 9})
        .sandbox()
        .perform(Join{JointKind::Rope, {100, 12}, {144, 12}});
    for (int tick = 0; tick < 200; ++tick) REQUIRE(length(lab.run(1).body_center() - Vec2{100.5F, 12.5F}) < 45);
    CHECK(lab.box("empty", {95, 10}, {10, 4}).run(200).body_center().y > 190);
}

TEST_CASE("A body that is let go in motion is thrown") {
    Lab lab({600, 200});
    lab.body("wood", {20, 90}, {10, 10}).sandbox().perform(Grab{{25, 95}});
    for (int tick = 1; tick <= 30; ++tick) {
        lab.sandbox().perform(Pull{{25 + 4 * tick, 95 - tick}});
        lab.run(1);
    }
    lab.sandbox().perform(LetGo{});
    CHECK(lab.run(60).body_center().x > 330);
}

TEST_CASE("A motor never sleeps, however slow or stuck") {
    Lab slow({100, 100});
    slow.body("wood", {40, 48}, {21, 5})
        .sandbox()
        .perform(Join{JointKind::Motor, {50, 50}, {50, 50}, {0.0005F}});
    CHECK(std::abs(slow.run(1000).world().bodies.at(0).motion.angle - 0.5F) < 0.01F);

    Lab stuck({100, 100});
    stuck.box("wall", {70, 53}, {8, 8}).body("wood", {20, 48}, {61, 5});
    stuck.sandbox().perform(Join{JointKind::Motor, {50, 50}, {50, 50}, {0.03F}});
    CHECK(stuck.run(400)
              .box("empty", {70, 55}, {8, 8})
              .box("empty", {70, 53}, {8, 2})
              .run(20)
              .world()
              .bodies.at(0)
              .motion.spin > 0.02F);
}

TEST_CASE("A light chain swings a heavy weight without stretching") {
    Lab lab({300, 300});
    for (int link = 0; link < 8; ++link) lab.body("wood", {150 + 12 * link, 48}, {11, 5});
    lab.body("iron", {246, 35}, {31, 31}).sandbox().perform(Join{JointKind::Pin, {151, 50}, {151, 50}});
    for (int x = 160; x < 250; x += 12) lab.sandbox().perform(Join{JointKind::Pin, {x, 50}, {x + 3, 50}});
    for (int tick = 0; tick < 300; ++tick)
        REQUIRE(length(lab.run(1).body_center(8) - Vec2{151.5F, 50.5F}) < 112);
}

TEST_CASE("A pinned bridge catches a falling stone") {
    Lab lab({200, 250});
    for (int plank = 0; plank < 10; ++plank) lab.body("wood", {20 + 16 * plank, 100}, {15, 3});
    for (const Point end : {Point{21, 101}, Point{177, 101}})
        lab.sandbox().perform(Join{JointKind::Pin, end, end});
    for (int x = 34; x < 170; x += 16) lab.sandbox().perform(Join{JointKind::Pin, {x, 101}, {x + 3, 101}});
    CHECK(lab.body("stone", {85, 20}, {30, 30}).run(400).body_center(10).y < 100);
}

TEST_CASE("A motor that has turned for hours keeps its speed, and its welds") {
    Lab lab({120, 120});
    lab.body("wood", {40, 58}, {41, 5}).body("wood", {82, 58}, {9, 5});
    lab.sandbox().perform(Join{JointKind::Motor, {60, 60}, {60, 60}, {.speed = 0.002F, .strength = 10}});
    lab.sandbox().perform(Join{JointKind::Weld, {83, 60}, {79, 60}});
    // At this angle a float cannot register the motor's step.
    ImageMaker images;
    Snapshot snapshot = lab.sandbox().snapshot(images);
    for (Body& body : snapshot.world.state.bodies) body.motion.angle = 20'000 * 360 * radians_per_degree;
    Workers workers(1);
    Sandbox aged(snapshot, workers);
    const auto angle_after = [&](int ticks) {
        for (; ticks > 0; --ticks) aged.tick();
        return aged.world().bodies.at(0).motion.angle;
    };
    const float before = angle_after(60);
    CHECK(std::abs(std::remainder(angle_after(500) - before, 360 * radians_per_degree) - 1) < 0.02F);
    CHECK(std::abs(aged.world().progress_of(aged.world().joints.at(1))) < 0.02F);
}

TEST_CASE("Welds, pistons and limits hold while their bodies spin through many turns") {
    const JointKind kind = GENERATE(JointKind::Weld, JointKind::Piston, JointKind::Pin);
    Lab lab({120, 120});
    lab.body("steel", {45, 56}, {31, 9}).body("wood", {78, 58}, {9, 5});
    lab.sandbox().perform(Arrange{lab.world().bodies.at(1).id, lab.body_center(1), 2});
    lab.sandbox().perform(Join{JointKind::Motor, {60, 60}, {60, 60}, {.speed = -0.1F, .strength = 10}});
    lab.sandbox().perform(Join{kind, {82, 60}, {74, 60}, {.limits = {{0, 0.1F}}}});
    for (int second = 0; second < 30; ++second) {
        const World& world = lab.run(60).world();
        const Joint& joint = world.joints.at(1);
        REQUIRE(std::abs(world.angle_of(joint.first) - world.angle_of(joint.second) - joint.angle) < 0.15F);
        REQUIRE(std::abs(world.angle_of(joint.second)) < 13);
    }
    CHECK(std::abs(lab.turn_within(120) + 12) < 0.1F);
}

TEST_CASE("A motor's limits count whole turns") {
    Lab lab({100, 100});
    lab.body("wood", {40, 48}, {21, 5})
        .sandbox()
        .perform(Join{JointKind::Motor, {50, 50}, {50, 50}, {.speed = 0.1F, .limits = {{0, 40}}}});
    CHECK(std::abs(lab.turn_within(700) - 40) < 0.05F);
}

TEST_CASE("A wire on a body is cut with its atom, and is then dead") {
    Lab lab({100, 100});
    lab.sandbox().perform(Draw{.patches = {{"battery", Rect{4, 94, 8, 100}}, {"copper", Rect{8, 94, 24, 100}}},
                               .body = BodyOptions{}});
    lab.body("wood", {40, 48}, {21, 5})
        .sandbox()
        .perform(Join{.kind = JointKind::Motor,
                      .first = {50, 50},
                      .second = {50, 50},
                      .settings = {0.05F},
                      .wire = Point{20, 97}});
    CHECK(lab.run(10).turn_within(20, 1) > 0.9F);
    lab.sandbox().perform(Remove{lab.world().bodies.at(0).id});
    const Joint& motor = lab.world().joints.at(0);
    CHECK((motor.is_wire_cut && !motor.wire));
    CHECK(std::abs(lab.run(10).turn_within(20)) < 0.01F);
    CHECK(copy_from(lab.world(), lab.world().grid.bounds()).joints.at(0).is_wire_cut);
    lab.sandbox().perform(Rewire{motor.id});
    CHECK(lab.run(10).turn_within(20) > 0.9F);
}

}  // namespace scree::test
