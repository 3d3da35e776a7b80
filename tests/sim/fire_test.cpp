#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {

TEST_CASE("Wood burns away to smoke and ash, shedding embers") {
    Lab lab({100, 100});
    lab.box("wood", {20, 80}, {60, 20}).box("fire", {20, 78}, {60, 2});
    CHECK(lab.makes_within("smoke", 100));
    CHECK(lab.makes_within("ember", 600));
    CHECK(lab.run(1500).count("wood") < 20);
    CHECK(lab.count("ash") > 50);
}

TEST_CASE("Each fuel burns at its own rate") {
    const auto burnt = [](const std::string& fuel) {
        Lab lab({300, 32});
        lab.box(fuel, {0, 29}, {300, 3}).box("lava", {0, 24}, {4, 5}).run(300);
        return 900 - lab.count(fuel);
    };
    CHECK(burnt("wood") > 0);
    CHECK(burnt("grass") > 2 * burnt("wood"));
    CHECK(burnt("alcohol") > burnt("grass"));
}

TEST_CASE("Water, foam and carbon dioxide put out a fire") {
    const std::string douser = GENERATE("water", "foam", "carbon_dioxide");
    Lab lab({40, 80});
    lab.box("wood", {0, 60}, {40, 20})
        .box("fire", {0, 58}, {40, 2})
        .run(14)
        .box(douser, {0, 30}, {40, 30})
        .run(1200);
    CAPTURE(douser);
    CHECK(lab.count("wood") > 700);
}

TEST_CASE("Fire does not cross a diagonal wall") {
    Lab lab({32, 32});
    lab.box("gunpowder", {0, 0}, {32, 32}).draw("wall", Line{{0, 0}, {31, 31}});
    for (int y = 0; y < 31; ++y) lab.box("fire", {y + 1, y}, {31 - y, 1});
    CHECK(lab.run(60).count("gunpowder") == 31 * 32 / 2);
}

TEST_CASE("Lava boils water and sets into rock") {
    Lab lab({60, 100});
    lab.box("lava", {0, 90}, {60, 10}).box("water", {0, 50}, {60, 30});
    CHECK(lab.makes_within("steam", 60));
    CHECK(lab.run(900).count("rock") > 200);
}

TEST_CASE("A fuse sets off tnt, which throws debris and leaves a crater") {
    Lab lab({300, 200});
    lab.box("stone", {0, 100}, {300, 100})
        .box("tnt", {140, 100}, {20, 12})
        .box("fuse", {110, 98}, {35, 2})
        .box("fire", {107, 96}, {5, 4});
    REQUIRE(lab.makes_within("gravel", 600));
    CHECK(lab.run(5).world().particles.size() > 300);
    CHECK(lab.count("tnt") == 0);
    CHECK(lab.run(300).count("stone") < 30'000 - 240 - 600);
}

TEST_CASE("A blast breaks what is softer than it is strong, and a wall shields what is behind it") {
    const auto left_of = [](const std::string& target, bool shielded) {
        Lab lab({120, 120});
        lab.box(target, {70, 0}, {10, 120});
        if (shielded) lab.box("wall", {68, 0}, {1, 120});
        return lab.hot_box("tnt", {56, 56}, {7, 7}, 400).run(30).count(target);
    };
    CHECK(left_of("glass", false) < left_of("stone", false));
    CHECK(left_of("stone", false) < 1200);
    CHECK(left_of("iron", false) == 1200);
    CHECK(left_of("glass", true) == 1200);
}

TEST_CASE("One blast sets off the next") {
    Lab lab({300, 64});
    for (int x = 0; x < 300; x += 20) lab.box("tnt", {x, 28}, {8, 8});
    CHECK(lab.box("fire", {0, 36}, {8, 2}).run(120).count("tnt") == 0);
}

}  // namespace scree::test
