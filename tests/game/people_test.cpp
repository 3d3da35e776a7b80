#include "support/catch.hpp"
#include "support/scripts.hpp"

namespace scree::test {
namespace {

/// A world that several people share.
struct SharedLab : Lab {
    using Lab::Lab;

    void act(PersonId person, Command command, Order::Role role = Order::Role::BeginsAction) {
        sandbox().perform(Order{std::move(command), person, role});
    }
    void handle(PersonId person, Command command) { act(person, std::move(command), Order::Role::Unrecorded); }
    void paint(PersonId person, const std::string& material, Rect area, std::optional<BodyOptions> body = {}) {
        act(person, Draw{.patches = {{material, area}}, .body = body});
    }
    /// Returns what the person is told, which is nothing if all was taken back.
    std::string undo(PersonId person) {
        handle(person, Undo{});
        return first_complaint(run(1));
    }
};

}  // namespace

TEST_CASE("Two people each hold a body of their own") {
    SharedLab lab(Point{200, 100});
    lab.body("wood", {20, 90}, {10, 10}).body("wood", {150, 90}, {10, 10});
    lab.handle(0, Grab{{25, 95}});
    lab.handle(3, Grab{{155, 95}});
    lab.handle(0, Pull{{25, 40}});
    lab.handle(3, Pull{{155, 20}});
    lab.run(120);
    CHECK(std::abs(lab.body_center(0).y - 40) < 5);
    CHECK(std::abs(lab.body_center(1).y - 20) < 5);

    lab.handle(3, Leave{});
    lab.run(120);
    CHECK(lab.body_center(0).y < 45);
    CHECK(lab.body_center(1).y > 90);
}

TEST_CASE("Two people each steer a player of their own, and one plays on alone") {
    SharedLab lab(Point{300, 100});
    lab.paint(0, "skin", Rect::sized({130, 88}, {5, 12}), BodyOptions{.is_player = true});
    lab.paint(2, "skin", Rect::sized({170, 88}, {5, 12}), BodyOptions{.is_player = true});
    lab.handle(0, Steering{{-1, 0}});
    lab.handle(2, Steering{{1, 0}});
    lab.run(90);
    CHECK(lab.world().player(0)->center_in_world().x < 110);
    CHECK(lab.world().player(2)->center_in_world().x > 195);

    lab.act(2, PlayAlone{});
    CHECK(lab.run(1).world().player(0)->center_in_world().x > 195);
    CHECK(lab.world().player(2) == nullptr);
    CHECK(lab.world().bodies.size() == 2);
}

TEST_CASE("An undo in a room takes back one's own stroke, but not what another has drawn over it") {
    SharedLab lab(Point{100, 100});
    lab.paint(1, "wall", {10, 10, 20, 20});
    lab.act(1, Draw{.patches = {{"wall", Rect{20, 10, 30, 20}}}}, Order::Role::ContinuesAction);
    lab.paint(2, "wall", {25, 10, 40, 20});
    CHECK(mentions(lab.undo(1), "stays"));
    CHECK(lab.extent("wall") == Rect{25, 10, 40, 20});
    CHECK(mentions(lab.undo(1), "nothing of yours"));
    CHECK(lab.count("wall") == 150);
}

TEST_CASE("An undo in a room puts erased solids back where their cells are free") {
    SharedLab lab(Point{100, 100});
    lab.box("brick", {0, 90}, {100, 10});
    lab.paint(1, "empty", {40, 90, 50, 100});
    lab.paint(2, "water", {40, 98, 50, 100});
    CHECK(mentions(lab.undo(1), "stays"));
    CHECK(lab.count("brick") == 980);
    CHECK(lab.count("water") == 20);
}

TEST_CASE("An undo in a room removes one's last joint and body, and leaves what was poured") {
    SharedLab lab(Point{100, 100});
    lab.paint(1, "sand", {80, 10, 85, 15});
    lab.paint(1, "wood", {10, 10, 20, 20}, BodyOptions{});
    lab.act(1, Join{.first = {12, 12}, .second = {12, 12}});
    lab.paint(2, "iron", {50, 10, 55, 15}, BodyOptions{});
    lab.run(30);
    REQUIRE(lab.world().joints.size() == 1);
    CHECK(lab.undo(1).empty());
    CHECK(lab.world().joints.empty());
    CHECK(lab.undo(1).empty());
    CHECK(mentions(lab.undo(1), "stays"));
    CHECK(lab.counts() == Counts{{"iron", 25}, {"sand", 25}});
}

TEST_CASE("A challenge is won together, from one budget") {
    SharedLab lab(parse_scene(R"(size = [64, 64]
        goals = [{ material = "sand", rect = [0, 50, 64, 14], at_least = 50 }]
        budget = { materials = { sand = 50 } })",
                              "scene.toml", *materials_with()));
    lab.paint(1, "sand", {10, 50, 15, 55});
    CHECK_FALSE(lab.run(200).world().challenge.is_won());
    lab.paint(2, "sand", {40, 50, 50, 60});
    CHECK(lab.run(200).world().challenge.is_won());
    CHECK(lab.count("sand") == 50);
}

}  // namespace scree::test
