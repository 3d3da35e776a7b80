#include "scree/files/saves/world_file.hpp"
#include "scree/game/challenge_rules.hpp"
#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {
namespace {

constexpr Point large_hub{40, 50};
constexpr Point small_hub{74, 50};

void add_wheel(Lab& lab, Point hub, int radius, const BodyOptions& options = {}) {
    lab.sandbox().perform(Draw{.patches = {{"wood", Circle{hub, radius}}}, .body = options});
}

/// A motor turns a wheel of radius 20 at 0.02 radians a tick, beside a pinned wheel of radius 10.
void add_drive_and_follower(Lab& lab) {
    add_wheel(lab, large_hub, 20);
    add_wheel(lab, small_hub, 10);
    lab.sandbox().perform(Join{JointKind::Motor, large_hub, large_hub, {.speed = 0.02F, .strength = 20}});
    lab.sandbox().perform(Join{JointKind::Pin, small_hub, small_hub});
}

float spin_of_body(const Lab& lab, std::size_t index) {
    return lab.world().bodies.at(index).motion.spin;
}

bool is_powered(const Lab& lab, Point cell) {
    return lab.world().grid.get(cell).mode() == Mode::Live;
}

}  // namespace

TEST_CASE("A gear keeps its ratio through many turns", "[long]") {
    const float ratio = GENERATE(-2.0F, -0.05F, 0.5F, 1.0F, 3.0F, -12.0F);
    CAPTURE(ratio);
    Lab lab({120, 100});
    add_drive_and_follower(lab);
    lab.sandbox().perform(Join{JointKind::Gear, large_hub, small_hub, {.ratio = ratio}});
    CHECK(std::abs(lab.run(100).turn_within(1500, 1) / (1500 * 0.02F * ratio) - 1) < 0.002F);
}

TEST_CASE("Gears mesh by their radii, wherever on the wheels they are drawn") {
    Lab lab({120, 100});
    add_drive_and_follower(lab);
    lab.sandbox().perform(Join{JointKind::Gear, large_hub + Point{-15, 3}, small_hub + Point{2, 7}});
    lab.box("empty", large_hub + Point{-16, 2}, {3, 3}).run(100);
    CHECK(std::abs(spin_of_body(lab, 0) / spin_of_body(lab, 1) + 2) < 0.1F);
}

TEST_CASE("A reduction gear lets a weak motor lift what it otherwise cannot") {
    const auto [ratio, lifts] = GENERATE(table<float, bool>({{-1, false}, {-0.1F, true}}));
    Lab lab({200, 160});
    add_wheel(lab, large_hub, 10);
    lab.body("wood", {98, 48}, {5, 40});
    lab.sandbox().perform(Join{JointKind::Motor, large_hub, large_hub, {.speed = 0.05F, .strength = 0.3F}});
    lab.sandbox().perform(Join{JointKind::Pin, {100, 50}, {100, 50}});
    lab.sandbox().perform(Join{JointKind::Gear, large_hub, {100, 50}, {.ratio = ratio}});
    CHECK((lab.turn_within(600, 1) < -2.5F) == lifts);
}

TEST_CASE("A belt drives the second wheel of a vehicle, and exerts no net force on it") {
    Lab lab({200, 2000});
    lab.body("wood", {60, 20}, {61, 7});
    for (const int x : {65, 115}) add_wheel(lab, {x, 40}, 8);
    lab.sandbox().perform(Join{JointKind::Motor, {65, 40}, {65, 23}, {0.1F}});
    lab.sandbox().perform(Join{JointKind::Pin, {115, 40}, {115, 23}});
    lab.sandbox().perform(Join{JointKind::Gear, {65, 40}, {115, 40}, {.ratio = 2}});
    lab.run(12);
    CHECK(std::abs(spin_of_body(lab, 2) - spin_of_body(lab, 0) - 0.2F) < 0.005F);

    float mass = 0;
    Vec2 momentum;
    for (const Body& body : lab.world().bodies) {
        mass += body.mass;
        momentum = momentum + body.motion.velocity * body.mass;
    }
    CHECK(std::abs(momentum.x / mass) < 0.002F);
    CHECK(spin_of_body(lab, 0) < 0);
}

TEST_CASE("A gear with a wire is a clutch") {
    Lab lab({120, 100});
    add_drive_and_follower(lab);
    lab.box("copper", {100, 10}, {4, 4});
    lab.sandbox().perform(
        Join{.kind = JointKind::Gear, .first = large_hub, .second = small_hub, .wire = Point{101, 11}});
    CHECK(std::abs(lab.turn_within(100, 1)) < 0.001F);
    CHECK(lab.box("battery", {104, 10}, {2, 2}).turn_within(100, 1) < -3);
    CHECK(std::abs(spin_of_body(lab.box("empty", {104, 10}, {2, 2}).run(600), 1)) < 0.001F);
}

TEST_CASE("A gear needs two bodies with axles, and goes with either axle") {
    Lab lab({120, 100});
    add_drive_and_follower(lab);
    add_wheel(lab, {100, 20}, 6);
    for (const auto& [cell, cause] :
         {std::pair{Point{100, 80}, "no second body at 100, 80"}, {{100, 20}, "100, 20 has no axle"}}) {
        lab.sandbox().perform(Join{JointKind::Gear, large_hub, cell});
        CHECK(lab.sandbox().take_complaints().at(0).cause.find(cause) != std::string::npos);
    }
    lab.sandbox().perform(Join{JointKind::Gear, large_hub, small_hub});
    REQUIRE(lab.run(5).world().joints.size() == 3);
    lab.sandbox().perform(Unjoin{lab.world().joints.at(1).id});
    CHECK(lab.run(5).world().joints.size() == 1);
}

TEST_CASE("A copy of a geared dynamo works, turned or mirrored") {
    Lab source({120, 100});
    add_drive_and_follower(source);
    source.box("lamp", {100, 10}, {4, 4}).sandbox().perform(Unjoin{source.world().joints.at(1).id});
    source.sandbox().perform(
        Join{.kind = JointKind::Dynamo, .first = small_hub, .second = small_hub, .wire = Point{101, 11}});
    source.sandbox().perform(Join{JointKind::Gear, large_hub, small_hub, {.ratio = -3}});
    const Clip clip = copy_from(source.run(200).world(), source.world().grid.bounds());
    for (const auto& [copy, spin] : {std::pair{clip.turned_clockwise(), -0.06F}, {clip.mirrored(), 0.06F}}) {
        Lab lab({140, 140});
        lab.sandbox().perform(
            Paste{std::make_shared<const Clip>(decode_stamp(encode_stamp(copy), "stamp")), {5, 3}});
        CHECK(std::abs(spin_of_body(lab.run(100), 1) - spin) < 0.001F);
        CHECK(is_powered(lab, lab.cells_of("lamp").at(0)));
    }
}

TEST_CASE("A dynamo feeds its wire while it turns either way, and slows its wheel") {
    const float spin = GENERATE(0.1F, -0.1F);
    Lab lab({300, 100});
    Lab pinned({300, 100});
    for (Lab* each : {&lab, &pinned}) add_wheel(*each, large_hub, 20, {.spin = spin});
    lab.box("copper", {80, 50}, {200, 2});
    lab.sandbox().perform(
        Join{.kind = JointKind::Dynamo, .first = large_hub, .second = large_hub, .wire = Point{80, 50}});
    pinned.sandbox().perform(Join{JointKind::Pin, large_hub, large_hub});
    CHECK(is_powered(lab.run(60), {279, 50}));
    const float kept = spin_of_body(lab, 0) / spin_of_body(pinned.run(60), 0);
    CHECK((kept > 0.8F && kept < 0.97F));
    CHECK(lab.settles_within(1000));
    CHECK_FALSE(is_powered(lab, {279, 50}));
}

TEST_CASE("A dynamo can feed a lamp on the body that it turns") {
    Lab lab({100, 100});
    lab.sandbox().perform(Draw{
        .patches = {{"plastic", Circle{large_hub, 20}}, {"lamp", Rect::sized(large_hub + Point{4, 0}, {3, 3})}},
        .body = BodyOptions{.spin = 0.1F}});
    lab.sandbox().perform(Join{
        .kind = JointKind::Dynamo, .first = large_hub, .second = large_hub, .wire = large_hub + Point{5, 1}});
    lab.run(30);
    CHECK(is_powered(lab, lab.cells_of("lamp").at(0)));
}

TEST_CASE("A challenge counts gears and dynamos, and lets no dynamo feed a locked cell") {
    Lab lab({120, 100});
    add_drive_and_follower(lab);
    lab.sandbox().perform(
        Challenge{.budget = Budget{.tools = {{"gear", 1}, {"dynamo", 1}}}, .locked = {{100, 0, 120, 20}}});
    const Join gear{JointKind::Gear, large_hub, small_hub};
    lab.sandbox().perform(gear);
    CHECK(lab.world().joints.size() == 3);
    CHECK(refusal(gear, lab.world()) == "The budget has no gear left.");
    lab.sandbox().perform(Join{JointKind::Dynamo, small_hub, small_hub});
    const int dynamo = lab.world().joints.at(3).id;
    CHECK(refusal(Rewire{dynamo, Point{110, 10}}, lab.world()) == "That area is locked.");
    CHECK(refusal(Rewire{dynamo, Point{110, 30}}, lab.world()).empty());
}

}  // namespace scree::test
