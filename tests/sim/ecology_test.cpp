#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {

TEST_CASE("Fish breed on algae, and without it starve and rot", "[long]") {
    const auto pond = [](Lab& lab) -> Lab& {
        return lab.box("water", {0, 10}, {60, 30}).box("fish", {28, 20}, {4, 2});
    };
    Lab fed({60, 40});
    CHECK(pond(fed).draw("algae", Rect{0, 24, 60, 40}, 0.2).run(9000).count("fish") > 14);
    Lab unfed({60, 40});
    CHECK(pond(unfed).makes_within("rot", 9000));
    CHECK(unfed.run(10000).count("fish") == 0);
}

TEST_CASE("Plants grow under the sky, glass or a lamp, and not under a roof however high") {
    const auto grown = [](const std::string& roof, bool is_powered = false) {
        Lab lab({40, 160});
        lab.box("mud", {0, 150}, {40, 10}).draw("seed", Rect{15, 149, 25, 150}).box(roof, {0, 4}, {40, 2});
        lab.box("wall", {0, 0}, {1, 150}).box("wall", {39, 0}, {1, 150});
        if (is_powered) lab.box("battery", {10, 3}, {1, 1});
        return lab.run(800).extent("plant").height();
    };
    CHECK(grown("empty") > 10);
    CHECK(grown("glass") > 10);
    CHECK(grown("lamp", true) > 10);
    CHECK(grown("lamp") < 3);
    CHECK(grown("stone") < 3);
}

TEST_CASE("Grass spreads over wet ground alone, and mushrooms in the dark alone") {
    const auto after = [](const std::string& plant, const std::string& ground, const std::string& roof) {
        Lab lab({40, 30});
        return lab.box(roof, {0, 0}, {40, 24})
            .box("empty", {1, 10}, {38, 14})
            .box(ground, {0, 24}, {40, 6})
            .box(plant, {19, 23}, {2, 1})
            .run(3000)
            .count(plant);
    };
    CHECK(after("grass", "mud", "empty") > 3);
    CHECK(after("grass", "soil", "empty") == 2);
    CHECK(after("mushroom", "compost", "stone") > 10);
    CHECK(after("mushroom", "compost", "empty") < 6);
}

}  // namespace scree::test
