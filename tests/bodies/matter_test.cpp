#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {

TEST_CASE("A placement gives each atom one cell, and finds it again") {
    Lab lab({300, 2000});
    lab.body("wood", {130, 20}, {40, 40}, {.spin = 0.11F});
    for (int tick = 0; tick < 60; ++tick) {
        const Body& body = lab.run(1).world().bodies.at(0);
        REQUIRE(lab.count_in("wood", body.footprint) == 1600);
        const Point middle = cell_at(body.center_in_world());
        REQUIRE(lab.count_in("empty", Rect::sized(middle, {}).grown(12)) == 0);
    }
}

TEST_CASE("Mass, friction and bounce come from the atoms") {
    const auto slide_of = [](const std::string& material) {
        return Lab({600, 32}).body(material, {0, 24}, {16, 8}, {{2, 0}}).run(200).body_center().x;
    };
    CHECK(slide_of("ice") > 2 * slide_of("brick"));
    const auto rebound_of = [](const std::string& material) {
        return 100 - Lab({32, 100}).body(material, {8, 0}, {8, 8}).run(62).body_center().y;
    };
    CHECK(rebound_of("rubber") > 30);
    CHECK(rebound_of("lead") < 5);
    CHECK(std::abs(Lab({32, 32}).body("iron", {0, 0}, {10, 10}).world().bodies.at(0).mass - 787) < 1);
}

TEST_CASE("A plank that is cut becomes two, and one that is erased is gone") {
    Lab lab({200, 100});
    lab.body("wood", {40, 90}, {120, 10}).run(60).box("empty", {98, 80}, {4, 20}).run(10);
    CHECK(lab.world().bodies.size() == 2);
    CHECK(lab.count("wood") == 1160);
    CHECK(lab.box("empty", {0, 0}, {200, 100}).run(10).world().bodies.empty());
}

TEST_CASE("Bodies burn, melt, dissolve and conduct") {
    CHECK(
        Lab({100, 60}).body("wood", {20, 50}, {60, 10}).box("fire", {20, 47}, {60, 3}).run(900).count("wood") <
        30);
    CHECK(Lab({32, 32}).box("heater", {0, 30}, {32, 2}).body("lead", {8, 20}, {10, 10}).run(900).count("lead") <
          10);
    CHECK(Lab({32, 64}).box("acid", {0, 30}, {32, 34}).body("stone", {8, 10}, {8, 8}).run(900).count("stone") <
          8);

    Lab circuit({100, 40});
    circuit.box("battery", {20, 30}, {6, 10})
        .box("lamp", {70, 30}, {6, 10})
        .body("copper", {16, 10}, {64, 4})
        .run(200);
    CHECK(circuit.world().grid.get({72, 35}).state != 0);
}

TEST_CASE("A blast throws a hard body, and shatters a brittle one") {
    Lab lab({400, 100});
    lab.body("iron", {180, 90}, {10, 10})
        .body("glass", {212, 60}, {10, 40})
        .hot_box("tnt", {197, 92}, {8, 8}, 400)
        .run(60);
    CHECK(lab.count("iron") == 100);
    CHECK(lab.center("iron").x < 170);
    CHECK(lab.count("shards") > 50);
}

TEST_CASE("Terrain that is cut free falls, by blast, fire or acid", "[long]") {
    const std::string cutter = GENERATE("tnt", "fire", "acid");
    Lab lab({120, 160});
    lab.box("glass", {40, 20}, {40, 10}).box("wood", {58, 30}, {4, 130});
    if (cutter == "tnt") lab.hot_box("tnt", {62, 120}, {4, 4}, 400);
    if (cutter != "tnt") lab.box(cutter, {0, 150}, {58, 10});
    CAPTURE(cutter);
    CHECK(lab.run(900).center("glass").y > 100);
}

TEST_CASE("A tower on sand falls when a blast takes its bed along with its foot") {
    const int side = GENERATE(6, 10, 14);
    Lab lab({160, 200});
    lab.box("sand", {0, 150}, {160, 50}).box("brick", {76, 60}, {8, 90}).box("gold", {76, 54}, {8, 6}).run(20);
    REQUIRE(lab.world().bodies.empty());
    lab.hot_box("tnt", {80 - side / 2, 154}, {side, side}, 400);
    CAPTURE(side);
    CHECK(lab.run(400).center("gold").y > 62);
}

TEST_CASE("What was painted in mid-air stays, even when it is nibbled or erased in two") {
    Lab lab({120, 100});
    lab.box("stone", {10, 40}, {100, 10}).box("acid", {30, 38}, {3, 2}).run(400);
    CHECK(lab.count("stone") < 1000);
    lab.box("empty", {80, 0}, {4, 100}).run(60);
    CHECK(lab.world().bodies.empty());
    CHECK(lab.extent("stone") == Rect{10, 40, 110, 50});
}

TEST_CASE("In a crowd, the small parts of a piece that is cut free crumble") {
    // These specks hang together only by their corners, so each would be a body of its own.
    Lab lab({200, 200});
    Rect{0, 0, 40, 40}.for_each([&](Point place) {
        if (place.x % 2 == place.y % 2) lab.box("iron", Point{40, 40} + place * 2, {2, 2});
    });
    lab.box("glass", {41, 118}, {1, 82}).sandbox().perform(Blast{{41, 190}, 30});
    CHECK(lab.run(8).count("iron") == 3200);
    CHECK(lab.world().bodies.size() > 50);
    CHECK(lab.world().bodies.size() <= 104);
}

TEST_CASE("At the limit on bodies, what is drawn stays as terrain") {
    Lab lab({300, 200});
    Draw many{.body = BodyOptions{}};
    Rect{0, 0, 70, 30}.for_each(
        [&](Point at) { many.patches.push_back({"wood", Rect::sized(at * 4, {2, 2})}); });
    lab.sandbox().perform(many);
    CHECK(lab.world().bodies.size() == most_bodies);
    CHECK(lab.run(3).count("wood") == 70 * 30 * 4);
}

}  // namespace scree::test
