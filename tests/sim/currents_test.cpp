#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {

TEST_CASE("A diving bell keeps its air or its gas, until it is holed") {
    const std::string gas = GENERATE("empty", "oxygen");
    Lab lab({80, 110});
    lab.box("water", {0, 20}, {80, 90}).box("wall", {24, 50}, {32, 40}).box(gas, {26, 52}, {28, 38});
    // By Boyle's law, 65 cells of water squeeze it to 88%. Atoms of gas cannot be squeezed.
    CHECK(std::abs(lab.run(600).count_in(gas, {26, 52, 54, 90}) / (28.0 * 38) - (gas == "empty" ? 0.88 : 1)) <
          0.06);
    CHECK(lab.box("water", {36, 50}, {6, 2}).run(600).count_in("water", {26, 56, 54, 90}) > 28 * 32);
}

TEST_CASE("An upturned glass stays full, and a leak far above its water wakes it") {
    Lab lab({80, 300});
    lab.box("water", {0, 280}, {80, 20}).box("wall", {30, 10}, {20, 280}).box("empty", {32, 12}, {16, 220});
    REQUIRE(lab.box("water", {32, 232}, {16, 58}).settles_within(3000));
    // Its air stretches by a fifteenth, to hold up what is left.
    CHECK(std::abs(lab.depth("water", 40) - 53) < 4);
    CHECK(lab.box("empty", {38, 10}, {2, 2}).run(600).count_in("water", {32, 0, 48, 262}) < 20);
}

TEST_CASE("An upturned bottle glugs empty, more slowly than an open one", "[long]") {
    const auto left_after = [](int ticks, bool is_open) {
        Lab lab({100, 200});
        lab.box("wall", {28, 8}, {44, 64}).box("water", {30, 10}, {40, 60}).box("water", {45, 70}, {10, 2});
        if (is_open) lab.box("empty", {30, 8}, {40, 2});
        return lab.run(ticks).count_in("water", {30, 10, 70, 70});
    };
    CHECK(left_after(100, false) > left_after(100, true) + 500);
    CHECK(left_after(2500, false) < 240);
}

TEST_CASE("A siphon four cells wide empties its tank", "[long]") {
    Lab lab({130, 200});
    lab.box("wall", {0, 90}, {72, 2})
        .box("wall", {70, 34}, {2, 56})
        .box("water", {0, 40}, {70, 50})
        .box("water", {0, 180}, {130, 20});
    lab.box("wall", {50, 16}, {8, 68}).box("wall", {50, 16}, {40, 8}).box("wall", {82, 16}, {8, 174});
    lab.box("water", {52, 18}, {4, 66}).box("water", {52, 18}, {36, 4}).box("water", {84, 18}, {4, 172});
    CHECK(lab.run(900).depth("water", 20) - lab.depth("water", 110) < 12);
}

TEST_CASE("A current carries heat and fish as far as it goes itself") {
    Lab lab({240, 130});
    lab.box("water", {0, 20}, {60, 110})
        .box("water", {60, 70}, {180, 60})
        .box("wall", {60, 10}, {80, 120})
        .box("water", {60, 94}, {80, 12});
    lab.hot_box("water", {64, 94}, {12, 12}, 24).box("fish", {70, 100}, {1, 1});
    const auto passed = [&] { return static_cast<float>(6600 - lab.count_in("water", {0, 0, 60, 130})) / 12; };
    while (passed() < 35 && lab.world().tick < 200) lab.run(1);
    double heat = 0;
    double moment = 0;
    for (const Point cell : lab.cells_of("water")) {
        heat += lab.celsius_at(cell) - room_celsius;
        moment += (lab.celsius_at(cell) - room_celsius) * cell.x;
    }
    CHECK(std::abs((moment / heat - 69.5) / passed() - 1) < 0.2);
    // It swims too, and may do so upstream.
    CHECK(lab.center("fish").x > 70 + passed() / 4);
}

TEST_CASE("Warm water rises", "[long]") {
    Lab lab({96, 72});
    lab.box("water", {0, 8}, {96, 64}).hot_box("heater", {42, 70}, {12, 2}, 80).run(900);
    double upper = 0;
    Rect{0, 10, 96, 30}.for_each([&](Point cell) { upper += lab.celsius_at(cell) / (96 * 20); });
    CHECK(upper > 21);
}

TEST_CASE("A flood scours sand and drops it farther on, and a still pond leaves it") {
    Lab flood({400, 100});
    flood.box("sand", {100, 96}, {40, 4}).run(60);
    const float before = flood.center("sand").x;
    CHECK(flood.box("water", {0, 20}, {70, 80}).run(150).center("sand").x > before + 15);

    Lab pond({200, 100});
    pond.box("water", {0, 60}, {200, 40}).box("sand", {0, 96}, {200, 4});
    CHECK(pond.run(60).extent("sand").top == 96);
}

TEST_CASE("Rough water shows no holes") {
    Lab lab({200, 120});
    lab.box("water", {0, 60}, {200, 60}).box("water", {0, 40}, {60, 20});
    int holes = 0;
    for (int tick = 0; tick < 200; ++tick) holes += lab.run(1).count_in("empty", {0, 95, 200, 120});
    CHECK(holes < 20);
}

TEST_CASE("A block of water falls as a block, wherever it lies on the blocks") {
    const int x = GENERATE(20, 21, 22, 23);
    Lab lab({80, 200});
    CHECK(lab.box("water", {x, 10}, {30, 30}).run(40).extent("water").width() <= 32);
}

TEST_CASE("A copy's currents turn with it") {
    Lab lab({40, 100});
    const Clip clip = copy_from(lab.box("water", {10, 0}, {12, 12}).run(8).world(), {16, 10, 17, 11});
    const auto velocity = [](const Clip& each) { return each.atoms[here].extras.current.velocity(); };
    REQUIRE(velocity(clip).y > 0.5F);
    CHECK(velocity(clip.turned_clockwise()).x == -velocity(clip).y);
    CHECK(velocity(clip.turned_clockwise().mirrored()).x == velocity(clip).y);
}

TEST_CASE("The front of a deep flood stays smooth") {
    Lab lab({400, 256});
    lab.box("water", {0, 0}, {128, 256}).run(40);
    CHECK(lab.world().particles.size() < 20);
    int ragged = 0;
    for (int x = 140; x < 220; ++x)
        ragged += lab.count_in("empty", {x, 256 - lab.depth("water", x), x + 1, 256});
    CHECK(ragged < 40);
}

TEST_CASE("A pebble in a vast lake stirs only a part of it") {
    Lab lab({4096, 320});
    REQUIRE(lab.box("water", {0, 64}, {4096, 256}).settles_within(20));
    lab.body("stone", {2000, 20}, {4, 4});
    for (int tick = 0; tick < 300; ++tick) {
        lab.sandbox().tick();
        REQUIRE(lab.world().awake_chunks() < 100);
    }
}

}  // namespace scree::test
