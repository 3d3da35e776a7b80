// Published experiments and textbook laws. Each prints its rows of the table in docs/liquids.md.

#include <fmt/format.h>
#include <numbers>
#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {

namespace {

constexpr double pi = std::numbers::pi;

void compare(const std::string& what, double measured, double expected, double tolerance) {
    fmt::print("| {} | {:.2f} | {:.2f} |\n", what, measured, expected);
    INFO(what);
    CHECK(std::abs(measured / expected - 1) <= tolerance);
}

/// Of something that starts at its extreme: the ticks between the first two times that it passes zero, twice.
double period_of(Lab& lab, auto displacement) {
    while (displacement() > 0 && lab.world().tick < 1000) lab.run(1);
    const std::int64_t first = lab.world().tick;
    for (lab.run(20); displacement() < 0 && lab.world().tick < 1000;) lab.run(1);
    return 2.0 * static_cast<double>(lab.world().tick - first);
}

double hopper_rate(int slot, int depth) {
    Lab lab({240, depth + 200});
    lab.box("sand", {0, 0}, {240, depth})
        .box("wall", {0, depth}, {240, 2})
        .box("empty", {120 - slot / 2, depth}, {slot, 2});
    const auto passed = [&] { return lab.count_in("sand", {0, depth + 2, 240, depth + 200}); };
    lab.run(100);
    const int before = passed();
    lab.run(100);
    return (passed() - before) / 100.0;
}

}  // namespace

TEST_CASE("A dam break's front follows Martin and Moyce", "[experiment]") {
    constexpr int base = 40;
    Lab lab({560, 100});
    lab.box("water", {0, 20}, {base, 2 * base});
    for (const auto& [time, front] : {std::pair{1.997, 2.292}, {3.345, 4.134}, {6.822, 9.986}}) {
        lab.run(static_cast<int>(std::lround(time / std::sqrt(2 * gravity / base)) - lab.world().tick));
        int x = 556;
        while (x > 0 && lab.count_in("water", {x, 94, x + 4, 100}) < 5) --x;
        compare(fmt::format("a dam break's front, in bases, at time {:.1f}", time), (x + 4.0) / base, front,
                0.25);
    }
}

TEST_CASE("Tanks slosh in time", "[experiment]") {
    const auto [length, depth] = GENERATE(table<int, int>({{160, 32}, {100, 80}}));
    const double k = pi / length;
    Lab lab({length, depth + 24});
    for (int x = 0; x < length; ++x)
        lab.box("water", {x, 24 - static_cast<int>(std::lround(7 * std::cos(k * (x + 0.5))))}, {1, 200});
    const double period =
        period_of(lab, [&, middle = static_cast<float>(length) / 2] { return middle - lab.center("water").x; });
    compare(fmt::format("the period of a tank {} long and {} deep", length, depth), period,
            2 * pi / std::sqrt(gravity * k * std::tanh(k * depth)), 0.15);
}

TEST_CASE("A U-tube swings in time", "[experiment]") {
    Lab lab({48, 140});
    lab.box("water", {0, 40}, {16, 100}).box("water", {16, 80}, {32, 60}).box("wall", {16, 0}, {16, 124});
    const double period = period_of(lab, [&] { return lab.depth("water", 8) - lab.depth("water", 40); });
    compare("the period of a U-tube 176 long", period, 2 * pi * std::sqrt(176 / (2 * gravity)), 0.15);
}

TEST_CASE("A tank drains through a slot by Torricelli's law", "[experiment]") {
    Lab lab({110, 230});
    lab.box("wall", {0, 120}, {98, 2})
        .box("wall", {96, 10}, {2, 110})
        .box("empty", {44, 120}, {8, 2})
        .box("water", {0, 20}, {96, 100});
    const auto root_of_depth = [&](int ticks) {
        return std::sqrt(lab.run(ticks).count_in("water", {0, 0, 96, 120}) / 96.0);
    };
    const double first = root_of_depth(40);
    compare("a slot's coefficient of discharge",
            96.0 / 8 * std::sqrt(2 / gravity) * (first - root_of_depth(240)) / 240, pi / (pi + 2), 0.25);
}

TEST_CASE("A hopper follows Beverloo's law", "[experiment]") {
    compare("a hopper's rate under 360 cells of sand, over that under 120",
            hopper_rate(10, 360) / hopper_rate(10, 120), 1, 0.1);
    compare("the power of its slot's width that the rate goes with",
            std::log(hopper_rate(24, 300) / hopper_rate(6, 300)) / std::log(4), 1.5, 0.15);
}

TEST_CASE("A column of sand runs out as Lube found", "[experiment]") {
    constexpr int base = 30;
    const int aspect = GENERATE(1, 3, 7);
    Lab lab({400, aspect * base + 10});
    lab.box("sand", {0, 10}, {base, aspect * base}).run(600);
    int x = 399;
    while (lab.depth("sand", x) < 2) --x;
    compare(fmt::format("the runout of a column of sand 1 wide and {} tall", aspect), (x + 1.0 - base) / base,
            aspect < 2 ? 1.2 * aspect : 1.9 * std::cbrt(aspect * aspect), 0.25);
}

}  // namespace scree::test
