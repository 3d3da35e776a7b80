// Drag, lift and thrust.

#include "support/catch.hpp"
#include "support/lab.hpp"
#include "support/random_scene.hpp"

namespace scree::test {
namespace {

void add_craft(Lab& lab, std::vector<Patch> patches, const BodyOptions& options = {}) {
    lab.sandbox().perform(Draw{.patches = std::move(patches), .body = options});
}

const Motion& first_motion(const Lab& lab) {
    return lab.world().bodies.at(0).motion;
}

/// The distance that a body falls in a second, as a share of a free fall.
float share_of_free_fall(const std::string& material, Point size) {
    Lab lab({128, 400});
    const float start = lab.body(material, {30, 10}, size).body_center().y;
    return (lab.run(60).body_center().y - start) / (gravity * 60 * 61 / 2);
}

}  // namespace

TEST_CASE("Dense bodies fall almost freely, and a light sheet does not") {
    CHECK(share_of_free_fall("iron", {10, 10}) > 0.99F);
    CHECK(share_of_free_fall("stone", {10, 10}) > 0.98F);
    CHECK(share_of_free_fall("wood", {16, 16}) > 0.95F);
    CHECK(share_of_free_fall("styrofoam", {60, 3}) < 0.4F);
    CHECK(share_of_free_fall("styrofoam", {3, 60}) > 0.8F);
}

TEST_CASE("Still air never gives a body energy") {
    const int seed = GENERATE(range(0, seeds(24)));
    CAPTURE(seed);
    Random random(seed);
    const std::array<std::string, 4> materials{"balloon", "styrofoam", "cloth", "wood"};
    std::vector<Patch> patches;
    for (int left = 1 + random.pick(3); left > 0; --left) {
        const Point end{760 + random.pick(80), 760 + random.pick(80)};
        patches.push_back({materials[random.pick(4)], Line{{800, 800}, end, 3 + random.pick(4)}});
    }
    Lab lab({1600, 2000});
    add_craft(lab, patches, {{random.between(-8, 8), random.between(-8, 8)}, random.between(-0.3F, 0.3F)});
    const auto energy = [&] {
        const Body& body = lab.world().bodies.at(0);
        const Motion& motion = body.motion;
        return dot(motion.velocity, motion.velocity) / 2 - gravity * body.center_in_world().y +
               body.inertia / body.mass * motion.spin * motion.spin / 2;
    };
    for (int tick = 0; tick < 80; ++tick) {
        const float before = energy();
        lab.sandbox().tick();
        REQUIRE(energy() <= before);
    }
}

TEST_CASE("A dart turns to point where it is going") {
    const Vec2 velocity = GENERATE(Vec2{7, 0}, Vec2{5, -4}, Vec2{2, 5});
    Lab lab({1000, 1200});
    add_craft(lab, {{"styrofoam", Rect{20, 200, 80, 203}}, {"wood", Rect{70, 200, 80, 203}}}, {velocity});
    const Motion& motion = first_motion(lab.run(100));
    CHECK(dot(direction_at(motion.angle), motion.velocity) > 0.98F * length(motion.velocity));
}

TEST_CASE("A sheet with a weighted nose glides") {
    Lab lab({1000, 400});
    add_craft(lab, {{"styrofoam", Rect{20, 20, 80, 22}}, {"wood", Rect{76, 20, 80, 21}}}, {{2.5F, 0}});
    const Vec2 start = lab.body_center();
    const Vec2 way = lab.run(240).body_center() - start;
    CHECK(way.x > 4 * way.y);
}

TEST_CASE("A parachute lowers a crate at a steady speed") {
    Lab lab({300, 1000});
    add_craft(lab, {{"cloth", Line{{105, 45}, {125, 25}, 3}},
                    {"cloth", Line{{125, 25}, {155, 25}, 3}},
                    {"cloth", Line{{155, 25}, {175, 45}, 3}}});
    lab.body("wood", {134, 90}, {13, 13});
    for (const int x : {106, 174}) lab.sandbox().perform(Join{JointKind::Rope, {x, 44}, {140, 91}});
    const auto speed = [&] { return lab.world().bodies.at(1).motion.velocity.y; };
    lab.run(140);
    const float earlier = speed();
    lab.run(60);
    CHECK(speed() < 4.5F);
    CHECK(std::abs(speed() - earlier) < 0.1F);
    CHECK(lab.body_center(0).y < lab.body_center(1).y - 40);
}

TEST_CASE("Fins stop a rocket from tumbling") {
    const int width = GENERATE(6, 10, 16);
    const auto tilt = [&](bool has_fins) {
        Lab lab({600, 2000});
        std::vector<Patch> patches{{"wood", Rect{300, 1900, 300 + width, 1950}},
                                   {"thruster", Rect{301, 1948, 299 + width, 1950}}};
        if (has_fins) patches.insert(patches.begin(), {"wood", Rect{294, 1940, 306 + width, 1950}});
        add_craft(lab, patches, {{0, -6}, 0.01F});
        return std::abs(first_motion(lab.run(100)).angle);
    };
    CAPTURE(width);
    CHECK(tilt(true) < 0.35F);
    CHECK(tilt(false) > 0.7F);
}

TEST_CASE("A rotor under a cowl pulls its gondola to one side") {
    const float way = GENERATE(-1.0F, 1.0F);
    Lab lab({600, 500});
    add_craft(lab, {{"styrofoam", Rect{273, 392, 328, 395}},
                    {"styrofoam", Rect{273, 392, 276, 420}},
                    {"styrofoam", Rect{325, 392, 328, 420}}});
    add_craft(lab, {{"cloth", Rect{279, 417, 322, 420}}, {"cloth", Rect{299, 397, 302, 440}}});
    lab.sandbox().perform(
        Join{JointKind::Motor, {300, 418}, {300, 393}, {.speed = 0.3F * way, .strength = 0.5F}});
    for (const int x : {274, 326}) lab.sandbox().perform(Join{JointKind::Rope, {x, 393}, {x, 3}});
    // The gondola swings, so its place is averaged over two periods.
    float sum = 0;
    for (int look = 0; look < 70; ++look) sum += lab.run(10).body_center().x - 300.5F;
    CHECK(sum / 70 * way > 15);
}

TEST_CASE("A thruster lifts its craft while its plug is live, and shows its exhaust") {
    Lab lab({100, 600});
    add_craft(lab, {{"wood", Rect{40, 570, 60, 600}},
                    {"thruster", Rect{44, 598, 56, 600}},
                    {"plug", Rect{48, 596, 52, 598}},
                    {"red_radio", Rect{48, 594, 52, 596}}});
    REQUIRE(lab.box("red_radio", {2, 2}, {2, 2}).settles_within(200));
    CHECK(lab.body_center().y > 580);
    CHECK(lab.count("exhaust") == 0);

    CHECK(lab.box("battery", {4, 2}, {2, 2}).run(40).body_center().y < 530);
    CHECK(std::abs(first_motion(lab).angle) < 0.02F);
    CHECK(lab.center("exhaust").y > lab.center("thruster").y);

    REQUIRE(lab.box("empty", {4, 2}, {2, 2}).settles_within(600));
    CHECK(lab.body_center().y > 580);
    CHECK(lab.count("wood") == 560);
}

TEST_CASE("A craft on legs lifts off upright") {
    const int nozzle = GENERATE(8, 10, 14);
    CAPTURE(nozzle);
    Lab lab({300, 400});
    add_craft(lab, {{"wood", Rect{140, 374, 170, 394}},
                    {"wood", Rect{140, 394, 142, 400}},
                    {"wood", Rect{168, 394, 170, 400}},
                    {"thruster", Rect{155 - nozzle / 2, 392, 155 + nozzle / 2, 394}}});
    CHECK(lab.run(60).body_center().y < 360);
    CHECK(std::abs(first_motion(lab).angle) < 0.1F);
}

TEST_CASE("Thrust turns with its body") {
    Lab lab({100, 100});
    add_craft(lab, {{"iron", Rect{20, 47, 81, 54}}, {"thruster", Rect{74, 53, 78, 54}}});
    lab.sandbox().perform(Join{JointKind::Pin, {50, 50}, {50, 50}});
    CHECK(lab.turn_within(200) < -7);
}

}  // namespace scree::test
