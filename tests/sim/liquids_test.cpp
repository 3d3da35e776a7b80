#include <algorithm>

#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {
namespace {

int unevenness(const Lab& lab, const std::string& liquid) {
    std::vector<int> depths(lab.world().grid.size().x);
    for (const Point cell : lab.cells_of(liquid)) ++depths[cell.x];
    const auto [least, most] = std::ranges::minmax(depths);
    return most - least;
}

int surface_at(const Lab& lab, const std::string& liquid, int x) {
    int y = 0;
    while (y < lab.world().grid.size().y && lab.name_at({x, y}) != liquid) ++y;
    return y;
}

/// The highest row that some drops of water reach at once, to the right of a column, within some ticks.
int highest_water(Lab& lab, int left, int ticks, std::size_t drops = 1) {
    int top = lab.world().grid.size().y;
    for (int tick = 0; tick < ticks; ++tick) {
        std::vector<Point> cells = lab.run(1).cells_of("water");
        for (const Particle& particle : lab.world().particles) cells.push_back(cell_at(particle.position));
        std::erase_if(cells, [&](Point cell) { return cell.x < left; });
        std::ranges::sort(cells, {}, &Point::y);
        if (cells.size() >= drops) top = std::min(top, cells[drops - 1].y);
    }
    return top;
}

}  // namespace

TEST_CASE("A dam break rushes to the far wall, levels and sleeps", "[long]") {
    Lab lab({306, 192});
    lab.box("water", {0, 0}, {102, 192}).run(85);
    CHECK(lab.depth("water", 305) > 20);
    CHECK(lab.settles_within(2000));
    CHECK(unevenness(lab, "water") <= 1);
    CHECK(lab.count("water") == 102 * 192);
}

TEST_CASE("A puddle sleeps in seconds") {
    Lab lab({80, 60});
    CHECK(lab.box("water", {30, 30}, {20, 20}).settles_within(600));
    CHECK(unevenness(lab, "water") <= 1);
}

TEST_CASE("A tank with thin walls is still at any offset from the blocks") {
    const int shift = GENERATE(0, 1, 2, 3);
    Lab lab({90, 90});
    lab.box("wall", {10 + shift, 0}, {61, 71 + shift}).box("empty", {11 + shift, 0}, {59, 70 + shift});
    lab.box("water", {11 + shift, 40}, {30, 30 + shift});
    REQUIRE(lab.settles_within(1500));
    CHECK(std::abs(surface_at(lab, "water", 15) - surface_at(lab, "water", 65)) <= 1);
    CHECK(lab.count_in("water", {11 + shift, 0, 70 + shift, 70 + shift}) == lab.count("water"));
}

TEST_CASE("Connected vessels of any widths reach one level", "[long]") {
    const auto [liquid, pipe] = GENERATE(
        table<std::string, int>({{"water", 1}, {"water", 12}, {"oil", 3}, {"mercury", 5}, {"honey", 12}}));
    Lab lab({260, 150});
    lab.box("wall", {0, 0}, {260, 150}).box("empty", {5, 145 - pipe}, {250, pipe});
    lab.box("empty", {120, 0}, {1, 145})
        .box("empty", {215, 0}, {40, 145})
        .box("empty", {5, 0}, {36, 10})
        .box(liquid, {5, 10}, {36, 135});
    CAPTURE(liquid, pipe);
    REQUIRE(lab.settles_within(40'000));
    const auto [highest, lowest] = std::ranges::minmax(
        {surface_at(lab, liquid, 20), surface_at(lab, liquid, 120), surface_at(lab, liquid, 240)});
    CHECK(lowest - highest <= 1);
}

TEST_CASE("Oil in one arm of a U-tube stands higher than the water in the other") {
    constexpr int tries = 8;
    int total = 0;
    for (std::uint64_t seed = 1; seed <= tries; ++seed) {
        Lab lab({60, 200}, {.seed = seed});
        lab.box("wall", {20, 0}, {20, 190}).box("water", {0, 140}, {20, 60}).box("water", {20, 190}, {20, 10});
        lab.box("water", {40, 140}, {20, 60}).box("oil", {0, 90}, {20, 50});
        REQUIRE(lab.settles_within(3000));
        // 50 cells of oil weigh as 44 of water. The pool may fall asleep anywhere in a swing of four cells.
        const int step = surface_at(lab, "water", 10) - surface_at(lab, "water", 50);
        CHECK(std::abs(step - 44) <= 4);
        total += step;
    }
    CHECK(std::abs(total - 44 * tries) <= tries);
}

TEST_CASE("A hole squirts at the speed that its depth gives") {
    const int depth = GENERATE(16, 64, 144);
    Lab lab({400, 400});
    lab.box("wall", {0, 200}, {102, 2}).box("wall", {100, 0}, {2, 200}).box("water", {0, 20}, {100, 180});
    lab.box("empty", {100, 18 + depth}, {2, 4}).run(40);
    float speeds = 0;
    float atoms = 0;
    for (int tick = 0; tick < 20; ++tick) {
        Rect{104, depth, 120, depth + 60}.for_each([&, &grid = lab.run(1).world().grid](Point cell) {
            speeds += grid.get(cell).extras.current.velocity().x;
            atoms += grid.get(cell).has_current() ? 1.0F : 0.0F;
        });
    }
    const float share = speeds / atoms / std::sqrt(2 * gravity * static_cast<float>(depth));
    CAPTURE(depth, share);
    CHECK(share > 0.7F);
    CHECK(share < 1.1F);
}

TEST_CASE("A pipe from a high tank makes a fountain") {
    Lab lab({200, 200});
    lab.box("wall", {0, 0}, {64, 200}).box("wall", {0, 186}, {200, 14}).box("wall", {137, 150}, {8, 40});
    lab.box("empty", {2, 0}, {60, 20})
        .box("water", {2, 20}, {60, 174})
        .box("water", {2, 190}, {140, 4})
        .box("water", {140, 150}, {2, 44});
    const int top = highest_water(lab, 64, 150);
    CHECK(top > 20);
    CHECK(top < 115);
}

TEST_CASE("A fountain from a wide pipe reaches three fifths of its head, and no more than all of it") {
    const auto [nozzle, head] = GENERATE(table<int, int>({{2, 60}, {3, 130}, {4, 100}, {6, 130}}));
    const std::uint64_t seed = GENERATE(1, 2, 3);
    Lab lab({260, 200}, {.seed = seed});
    lab.box("wall", {100, 0}, {2, 180}).box("wall", {100, 178}, {70, 2}).box("wall", {168, 150}, {28, 50});
    lab.box("water", {0, 150 - head}, {100, 50 + head})
        .box("water", {0, 180}, {194, 20})
        .box("water", {170, 152}, {24, 40});
    lab.box("empty", {181, 150}, {nozzle, 2});
    // Where falling water meets the jet, a drop or two may be thrown higher than the head, as in any splash.
    const int rise = 150 - highest_water(lab, 102, 150, 6);
    CAPTURE(nozzle, head, seed);
    CHECK(rise >= 0.6 * head);
    CHECK(rise <= head);
}

TEST_CASE("Liquids sort fully by density before they sleep", "[long]") {
    const bool mixed = GENERATE(false, true);
    Lab lab({150, 90});
    if (mixed)
        lab.box("oil", {0, 30}, {150, 60})
            .draw("water", Rect{0, 30, 150, 90}, 0.5)
            .draw("mercury", Rect{0, 30, 150, 90}, 0.3);
    else
        lab.box("mercury", {0, 30}, {50, 60}).box("oil", {50, 30}, {50, 60}).box("water", {100, 30}, {50, 60});
    REQUIRE(lab.settles_within(3000));
    CHECK(lab.extent("oil").bottom <= lab.extent("water").top + 1);
    CHECK(lab.extent("water").bottom <= lab.extent("mercury").top + 1);
}

TEST_CASE("Honey and lava creep where water runs") {
    const auto front_of = [](const std::string& liquid) {
        Lab lab({400, 64});
        return lab.box(liquid, {0, 14}, {40, 50}).run(60).extent(liquid).right - 40;
    };
    CHECK(front_of("honey") > 0);
    CHECK(front_of("lava") > front_of("honey"));
    CHECK(front_of("water") > 3 * front_of("lava") / 2);
}

TEST_CASE("Water pours over a ledge and leaves no film") {
    Lab lab({200, 140});
    lab.box("wall", {0, 60}, {70, 2}).box("water", {0, 20}, {50, 40});
    REQUIRE(lab.settles_within(3000));
    CHECK(lab.count_in("water", {0, 0, 70, 60}) == 0);
    CHECK(lab.count("water") == 2000);
}

TEST_CASE("A deep pool is drawn down toward a ledge, and never heaps up there") {
    const bool leftward = GENERATE(false, true);
    Lab lab({300, 240}, {.edges = Edges::Open});
    lab.box("wall", {leftward ? 150 : 0, 110}, {150, 3}).box("wall", {leftward ? 297 : 0, 10}, {3, 100});
    lab.box("water", {leftward ? 150 : 3, 30}, {147, 80});
    for (int tick = 0; tick < 100; ++tick) REQUIRE(lab.run(1).extent("water").top >= 28);
    CHECK(lab.depth("water", leftward ? 155 : 144) < lab.depth("water", leftward ? 290 : 9) - 5);
    CHECK(lab.count_in("water", {0, 0, 300, 110}) < 147 * 80 / 2);
}

TEST_CASE("A tank with a hole in its floor stays level, and empties as Torricelli found", "[long]") {
    const auto [left, width] = GENERATE(table<int, int>({{140, 1}, {140, 8}, {0, 6}, {120, 30}}));
    Lab lab({310, 400});
    lab.box("wall", {300, 0}, {2, 113})
        .box("wall", {0, 110}, {300, 3})
        .box("empty", {left, 110}, {width, 3})
        .box("water", {0, 30}, {300, 80});
    CAPTURE(left, width);
    constexpr int ticks = 60;
    lab.run(ticks);
    for (int x = 0; x < 300; ++x)
        REQUIRE(std::abs(surface_at(lab, "water", x) - surface_at(lab, "water", 250)) < 10 + width);

    const int kept = lab.count_in("water", {0, 0, 300, 110});
    const double mean_depth = (80 + kept / 300.0) / 2;
    const double ideal = 0.6 * width * std::sqrt(2 * gravity * mean_depth) * ticks;
    // A jet that is one cell wide cannot contract, as a wider one does to 0.6 of its hole.
    CHECK(std::abs((300 * 80 - kept) / ideal - (width == 1 ? 1 / 0.6 : 1)) < 0.3);
    CHECK(lab.count("water") == 300 * 80);
}

TEST_CASE("A pour takes bubbles down with it, and throws spray") {
    constexpr int pours = 8;
    int spray = 0;
    for (std::uint64_t seed = 1; seed <= pours; ++seed) {
        Lab lab({200, 220}, {.seed = seed});
        lab.box("water", {0, 150}, {200, 70}).box("wall", {40, 0}, {120, 62}).box("water", {42, 0}, {116, 60});
        lab.box("empty", {42, 0}, {116, 4}).box("empty", {96, 60}, {8, 2}).run(100);
        int bubbles = 0;
        for (int tick = 0; tick < 100; ++tick) {
            const Grid& grid = lab.run(1).world().grid;
            Rect{60, 165, 140, 219}.for_each([&](Point cell) {
                const auto is_water = [&](Point step) { return grid.material(cell + step) != empty_id; };
                bubbles += !is_water(here) && std::ranges::all_of(four_neighbors, is_water) ? 1 : 0;
            });
            spray += static_cast<int>(std::ranges::count_if(
                lab.world().particles, [](const Particle& each) { return each.velocity.y < 0; }));
        }
        CAPTURE(seed);
        CHECK(bubbles / 100 >= 10);
    }
    // Spray comes in bursts, and one pour may throw ten times as much as another.
    CHECK(spray / (100 * pours) >= 1);
}

TEST_CASE("Sand dropped in water splashes, and every drop comes back") {
    Lab lab({200, 300});
    lab.box("water", {0, 260}, {200, 40}).box("sand", {90, 0}, {20, 20});
    std::size_t most_flying = 0;
    for (int tick = 0; tick < 100; ++tick)
        most_flying = std::max(most_flying, lab.run(1).world().particles.size());
    CHECK(most_flying > 40);
    CHECK(lab.settles_within(1000));
    CHECK(lab.count_in("water", lab.world().grid.bounds()) == 8000);
}

}  // namespace scree::test
