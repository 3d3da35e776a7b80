#include <cmath>
#include <numbers>

#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {
namespace {

std::string settled(std::string_view picture) {
    Lab lab(picture);
    REQUIRE(lab.settles_within(4000));
    return lab.picture();
}

}  // namespace

TEST_CASE("Unsupported atoms fall in the first tick, and a stack falls as one") {
    CHECK(Lab("s.w s.. ..r ... ###").run(1).picture() == tidy("... s.w s.. ..r ###"));
}

TEST_CASE("A grain slides off a step, and rock does not") {
    CHECK(settled("#s.#r. "
                  "##.##.") == tidy("#..#r. "
                                    "##s##."));
}

TEST_CASE("A diagonal move needs a free side") {
    const char* picture =
        "s#w# "
        "#.#.";
    CHECK(settled(picture) == tidy(picture));
}

TEST_CASE("Loose matter sorts by density, but grains do not pass grains") {
    CHECK(settled("q s w o") == tidy("o w s q"));
    CHECK(settled("w o d") == tidy("d o w"));
    CHECK(settled("s d") == tidy("s d"));
}

TEST_CASE("Gases sort by density, with empty cells weighing as air") {
    CHECK(settled("c . m h") == tidy("h m . c"));
}

TEST_CASE("A bubble rises through water a cell a tick") {
    CHECK(Lab("w w w m").run(1).picture() == tidy("w w m w"));
    CHECK(settled("w w w m") == tidy("m w w w"));
}

TEST_CASE("A falling atom gains speed as gravity says") {
    Lab lab({16, 1000});
    lab.box("sand", {8, 0}, {1, 1}).run(60);
    const float expected = 60 + gravity * 60 * 60 / 2;
    CHECK(std::abs(lab.center("sand").y - expected) < 15);
}

TEST_CASE("The fastest atom stops at a floor one cell thick", "[long]") {
    Lab lab({16, 2000});
    const int floor = GENERATE(range(1912, 1922));
    lab.box("wall", {0, floor}, {16, 1}).box("rock", {8, 0}, {1, 1}).run(300);
    CHECK(lab.cells_of("rock") == std::vector<Point>{{8, floor - 1}});
}

TEST_CASE("Sleeping sand falls as one when its shelf goes") {
    Lab lab({64, 400});
    lab.box("wall", {0, 192}, {64, 1}).box("sand", {0, 20}, {64, 172});
    REQUIRE(lab.settles_within(5));
    lab.box("empty", {0, 192}, {64, 1}).run(10);
    CHECK(lab.extent("sand").height() == 172);
    CHECK(lab.extent("sand").top > 30);
}

TEST_CASE("A heap settles near its powder's angle of repose") {
    const auto [material, repose] =
        GENERATE(table<std::string, double>({{"acorn", 25}, {"sand", 34}, {"gravel", 45}, {"clay", 60}}));
    Lab lab({320, 160});
    lab.box(material, {0, 0}, {30, 160});
    REQUIRE(lab.settles_within(6000));
    // Its foot has run out farther.
    const int top = lab.depth(material, 2);
    int x = 2;
    while (lab.depth(material, x) > top / 2) ++x;
    CAPTURE(material);
    CHECK(std::abs(std::atan(top / 2.0 / (x - 2)) * 180 / std::numbers::pi - repose) < 5);
}

TEST_CASE("Sand that is poured from a point rests at 30 to 38 degrees", "[long]") {
    const auto [height, width] = GENERATE(table<int, int>({{80, 1}, {80, 4}, {190, 2}, {190, 6}}));
    Lab lab({300, 200});
    while (lab.count("sand") < 5000) lab.box("sand", {150, 199 - height}, {width, 1}).run(1);
    REQUIRE(lab.settles_within(2000));
    // From a fifth of its height to four fifths.
    const int top = lab.depth("sand", 150);
    const auto breadth_at = [&](int level) { return lab.count_in("sand", {0, 199 - level, 300, 200 - level}); };
    const int rise = 4 * top / 5 - top / 5;
    const double degrees =
        std::atan(2.0 * rise / (breadth_at(top / 5) - breadth_at(4 * top / 5))) * 180 / std::numbers::pi;
    CAPTURE(height, width);
    CHECK(degrees >= 30);
    CHECK(degrees <= 38);
}

TEST_CASE("A cliff of sand slumps within two seconds, on a floor or on a shelf") {
    const int floor = GENERATE(299, 200);
    Lab lab({400, 300});
    lab.box("wall", {0, floor}, {100, 1}).box("sand", {0, floor - 160}, {100, 160}).run(120);
    for (int x = 0; x < 90; x += 10) CHECK(lab.depth("sand", x) - lab.depth("sand", x + 10) < 16);
}

TEST_CASE("Smoke rises, spreads and fades, and leaves no empty rows") {
    Lab lab({128, 200});
    lab.box("smoke", {44, 150}, {40, 40}).run(40);
    const Rect cloud = lab.extent("smoke");
    CHECK(lab.center("smoke").y < 165);
    CHECK(cloud.width() > 44);
    for (int y = cloud.top + 15; y < cloud.bottom - 15; ++y)
        CHECK(lab.count_in("smoke", {0, y, 128, y + 1}) > 4);
    CHECK(lab.settles_within(600));
    CHECK(lab.counts().empty());
}

}  // namespace scree::test
