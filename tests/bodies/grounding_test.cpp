#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {
namespace {

Footing footing_at(Lab& lab, Point cell) {
    return lab.sandbox().bodies().footing(Rect::sized(cell, {1, 1}))[{0, 0}];
}

}  // namespace

TEST_CASE("A crate sleeps on sand, and falls when the sand's shelf goes") {
    Lab lab({200, 260});
    lab.box("wall", {0, 200}, {200, 1}).box("sand", {0, 150}, {200, 50}).body("wood", {90, 100}, {20, 20});
    REQUIRE(lab.settles_within(300));
    CHECK(std::abs(lab.body_center().y - 140) < 1);
    lab.box("empty", {0, 200}, {200, 1});
    REQUIRE(lab.settles_within(600));
    CHECK(std::abs(lab.body_center().y - 200) < 4);
    CHECK(lab.counts() == Counts{{"sand", 10'000}, {"wood", 400}});
}

TEST_CASE("A crate that sleeps on speckled terrain falls when that goes, at any tick") {
    // The last ticks before a keyframe are the hard ones, since Box2D is dropped there.
    const int phase = GENERATE(range(52, 60));
    CAPTURE(phase);
    Lab lab({128, 200});
    lab.draw("wall", Rect{0, 64, 128, 128}, 0.4).body("wood", {50, 40}, {20, 20});
    REQUIRE(lab.settles_within(600));
    REQUIRE(lab.body_center().y < 64);
    while (lab.world().tick % 60 != phase - 4) lab.run(1);
    lab.box("wall", {60, 41}, {1, 1}).run(4).box("empty", {0, 64}, {128, 64}).run(10);
    REQUIRE(lab.settles_within(600));
    CHECK(lab.body_center().y > 185);
}

TEST_CASE("Sand is grounded, semi-grounded on a slow body, and loose in the air or afloat") {
    Lab lab({64, 128});
    lab.body("iron", {0, 118}, {64, 10}).box("sand", {0, 108}, {64, 10}).box("sand", {0, 0}, {64, 10}).run(3);
    CHECK(footing_at(lab, {30, 117}) == Footing::SemiGrounded);
    CHECK(footing_at(lab, {30, 116}) == Footing::Grounded);
    CHECK(footing_at(lab, {30, 8}) == Footing::Loose);

    Lab pond({64, 128});
    pond.box("water", {0, 80}, {64, 48}).box("sawdust", {0, 50}, {64, 30}).run(3);
    CHECK(footing_at(pond, {30, 55}) == Footing::Loose);
}

TEST_CASE("Falling sand does not stop a body, though the body feels it") {
    Lab lab({600, 900});
    lab.draw("sand", Rect{100, 0, 140, 300}, 0.2).body("iron", {20, 100}, {16, 16}, {{5, 0}}).run(45);
    CHECK(lab.body_center().x > 200);
    CHECK(lab.world().bodies.at(0).motion.velocity.x < 4.9F);
}

TEST_CASE("A buried crate stays still and sleeps") {
    Lab lab({200, 200});
    lab.body("wood", {90, 180}, {20, 20}).run(60).box("sand", {0, 60}, {200, 80});
    for (int tick = 0; tick < 300; ++tick) REQUIRE(length(lab.run(1).body_center() - Vec2{100, 190}) < 1);
    CHECK(lab.settles_within(1200));
}

TEST_CASE("A plank stays where it lies while sand is poured on it or beside it") {
    const int stream = GENERATE(70, 83, 95, 125);
    const int thickness = GENERATE(8, 20);
    CAPTURE(stream, thickness);
    Lab lab({240, 160});
    lab.box("sand", {0, 130}, {240, 30}).body("wood", {80, 130 - thickness}, {50, thickness}).run(90);
    const Vec2 start = lab.body_center();
    for (int tick = 0; tick < 100; ++tick) lab.box("sand", {stream - 4, 40}, {8, 3}).run(1);
    CHECK(lab.settles_within(1200));
    // A torrent on the very end of a thin one rocks it, and grains get under it.
    CHECK(length(lab.body_center() - start) < (stream == 125 && thickness == 8 ? 3 : 1.5F));
}

TEST_CASE("Sand in a tray carries a second body") {
    Lab lab({200, 200});
    lab.cup("iron", {60, 168, 140, 200}, 4)
        .box("sand", {64, 172}, {72, 24})
        .run(60)
        .body("wood", {92, 140}, {16, 16});
    REQUIRE(lab.settles_within(600));
    CHECK(std::abs(lab.body_center(1).y - 164) < 1.5F);
}

TEST_CASE("A cup that is carried keeps what is in it") {
    const std::string cargo = GENERATE("sand", "water");
    Lab lab({400, 200});
    // It has half a lid, to hang by.
    const Draw pail{.patches = {{"iron", Rect{30, 150, 33, 200}},
                                {"iron", Rect{67, 150, 70, 200}},
                                {"iron", Rect{30, 197, 70, 200}},
                                {"iron", Rect{30, 150, 52, 152}}},
                    .body = BodyOptions{}};
    lab.sandbox().perform(pail);
    lab.box(cargo, {33, 180}, {34, 17}).run(30);
    lab.sandbox().perform(Grab{{50, 150}});
    for (int step = 0; step < 250; ++step) {
        lab.sandbox().perform(Pull{{50 + step, 150 - std::min(step, 60)}});
        lab.run(1);
    }
    lab.run(60);
    CAPTURE(cargo);
    CHECK(lab.body_center().x > 280);
    CHECK(lab.count_in(cargo, lab.world().bodies.at(0).footprint) > 34 * 17 * 0.95);
}

TEST_CASE("A ring that is thrown hard keeps its sand") {
    Lab lab({400, 300});
    const Draw ring{.patches = {{"iron", Rect{20, 20, 60, 23}},
                                {"iron", Rect{20, 57, 60, 60}},
                                {"iron", Rect{20, 20, 23, 60}},
                                {"iron", Rect{57, 20, 60, 60}}},
                    .body = BodyOptions{{7, 0}, 0.03F}};
    lab.sandbox().perform(ring);
    lab.box("sand", {23, 45}, {34, 12}).run(400);
    CHECK(lab.count_in("sand", lab.world().bodies.at(0).footprint) > 34 * 12 * 0.97);
}

TEST_CASE("A tall stack stands and sleeps, wherever it lies on the edges of the floor") {
    const auto [levels, side] = GENERATE(table<int, int>({{8, 6}, {10, 16}, {16, 12}}));
    for (int left = 96; left < 112; ++left) {
        CAPTURE(levels, left);
        Lab lab({200, 220});
        lab.box("stone", {0, 210}, {200, 10});
        for (int level = 1; level <= levels; ++level)
            lab.body("stone", {left, 210 - side * level}, {side, side});
        REQUIRE(lab.settles_within(400));
        CHECK(std::abs(lab.body_center(levels - 1).x - static_cast<float>(2 * left + side) / 2) < 1.5F);
    }
}

TEST_CASE("A stack stands while sand pours onto its ground") {
    const std::string ground = GENERATE("stone", "sand");
    Lab lab({256, 300});
    lab.box(ground, {0, 280}, {256, 20});
    for (int level = 0; level < 10; ++level) lab.body("stone", {100, 264 - 16 * level}, {16, 16});
    for (int pour = 0; pour < 100; ++pour) lab.box("sand", {76, 0}, {3, 1}).run(8);
    for (std::size_t level = 0; level < 10; ++level) CHECK(std::abs(lab.body_center(level).x - 108) < 1.5F);
}

TEST_CASE("A fast body does not pass a thin floor") {
    const float speed = GENERATE(15.0F, 100.0F);
    const int tilt = GENERATE(0, 60);
    Lab lab({100, 400});
    lab.draw("wall", Line{{0, 300}, {99, 300 + tilt}}).body("iron", {48, 10}, {3, 3}, {{0, speed}}).run(200);
    CHECK(lab.body_center().y < 301 + static_cast<float>(tilt));
}

}  // namespace scree::test
