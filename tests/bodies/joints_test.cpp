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
    lab.body("iron", {30, 48}, {41, 5}).sandbox().perform(Join{JointKind::Motor, {50, 50}, {50, 50}, -0.05F});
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

}  // namespace scree::test
