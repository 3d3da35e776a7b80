#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {

TEST_CASE("Watered seeds on soil grow and flower, while dry ones and those on stone wait") {
    const auto garden = [](const std::string& ground, bool watered) {
        Lab lab({100, 100});
        lab.box(ground, {0, 80}, {100, 20}).draw("seed", Rect{10, 79, 90, 80}, 0.2);
        if (watered) lab.box("water", {0, 60}, {100, 2});
        return lab.run(1200).counts();
    };
    Counts grown = garden("soil", true);
    CHECK(grown["plant"] > 150);
    CHECK(grown["flower"] > 10);
    CHECK_FALSE(garden("soil", false).contains("plant"));
    CHECK_FALSE(garden("stone", true).contains("plant"));
}

TEST_CASE("An acorn grows into a tree") {
    Lab lab({100, 120});
    lab.box("mud", {0, 110}, {100, 10}).box("acorn", {50, 109}, {1, 1}).run(2500);
    CHECK(lab.count("wood") > 30);
    CHECK(lab.count("leaf") > 30);
}

TEST_CASE("Bees wander, gather at flowers, and burn") {
    Lab lab({100, 100});
    lab.box("bee", {10, 10}, {5, 4}).run(400);
    CHECK(lab.extent("bee").width() > 30);
    lab.box("flower", {70, 70}, {6, 6}).run(3000);
    CHECK(lab.count_in("bee", {53, 53, 93, 93}) > 10);
    CHECK(Lab({16, 16}).box("fire", {0, 0}, {16, 16}).box("bee", {6, 6}, {3, 3}).run(200).count("bee") == 0);
}

TEST_CASE("Ants dig, and lose no sand") {
    Lab lab({64, 64});
    lab.box("sand", {0, 34}, {64, 30}).draw("ant", Rect{0, 30, 64, 31}, 0.3);
    std::size_t thrown = 0;
    int deepest = 0;
    for (int tick = 0; tick < 2000; ++tick) {
        thrown += lab.run(1).world().particles.size();
        deepest = std::max(deepest, lab.extent("ant").bottom);
    }
    CHECK(thrown > 100);
    CHECK(deepest > 38);
    CHECK(lab.count("sand") == 64 * 30);
}

TEST_CASE("Fish swim in water, and die without it") {
    Lab pond({100, 40});
    pond.box("water", {0, 10}, {100, 30}).box("fish", {48, 20}, {4, 2}).run(1500);
    CHECK(pond.count("fish") == 8);
    CHECK(pond.extent("fish").width() > 20);
    CHECK(Lab({32, 32}).box("fish", {14, 10}, {4, 1}).run(1000).count("fish") == 0);
}

}  // namespace scree::test
