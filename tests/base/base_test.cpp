#include <atomic>
#include <numeric>

#include <utility>
#include "scree/base/batches.hpp"
#include "scree/base/bits.hpp"
#include "scree/base/buckets.hpp"
#include "scree/base/cell_walk.hpp"
#include "scree/base/flood_fill.hpp"
#include "scree/base/random.hpp"
#include "scree/base/raster.hpp"
#include "scree/base/trigonometry.hpp"
#include "scree/base/workers.hpp"
#include "support/catch.hpp"

namespace scree::test {

TEST_CASE("Widening a mask reaches in from its neighbors") {
    CHECK(widen(2, 0, bit(10), 0) == bit_range(8, 12));
    CHECK(widen(2, bit(63), 0, bit(1)) == (bit_range(0, 1) | bit(63)));
}

TEST_CASE("Random numbers of neighboring places are fair and unrelated") {
    const Random tick = Random::for_tick(1, 0);
    int both = 0;
    Rect{0, 0, 200, 200}.for_each([&](Point p) {
        both += tick.at(p, Purpose::Act).one_in(2) && tick.at(p + below, Purpose::Act).one_in(2) ? 1 : 0;
    });
    CHECK(std::abs(both - 10'000) < 300);
}

TEST_CASE("A cell walk crosses only sides, and ends where its path does") {
    Random random(3);
    for (int trial = 0; trial < 1000; ++trial) {
        const Vec2 start{random.between(-9, 9), random.between(-9, 9)};
        const Vec2 path{random.between(-9, 9), trial % 4 == 0 ? 0 : random.between(-9, 9)};
        CellWalk walk(start, path);
        for (Point last = walk.cell(); walk.step(); last = walk.cell())
            REQUIRE(std::abs(walk.cell().x - last.x) + std::abs(walk.cell().y - last.y) == 1);
        REQUIRE(walk.cell() == cell_at(start + path));
    }
}

TEST_CASE("A flood fill finds its region nearest first, and crosses a corner only with diagonal steps") {
    const auto region_by = [](std::span<const Point> offsets) {
        Bitmap open({4, 4});
        for (const Point cell : {Point{1, 0}, {2, 0}, {0, 1}, {3, 1}, {3, 3}}) open[cell] = 1;
        return flood_fill(here, offsets, [&](Point cell) {
            return open.bounds().contains(cell) && std::exchange(open[cell], 0) != 0;
        });
    };
    const std::vector<Point> by_sides = region_by(four_neighbors);
    CHECK(by_sides.size() == 4);
    CHECK(by_sides.back() == Point{2, 0});
    const std::vector<Point> by_corners = region_by(eight_neighbors);
    CHECK(by_corners.size() == 5);
    CHECK(by_corners.back() == Point{3, 1});
}

TEST_CASE("Workers run each job once", "[threads]") {
    Workers workers(GENERATE(1, 2, 7));
    std::vector<int> runs(1000);
    workers.for_each(runs.size(), 2, [&](std::size_t index) { ++runs[index]; });
    CHECK(runs == std::vector<int>(1000, 1));
}

TEST_CASE("Batches cover each index once", "[threads]") {
    Workers workers(3);
    const std::size_t count = GENERATE(0, 1, 64, 65, 1000);
    std::vector<int> runs(count);
    for_each_batch(workers, count, 64, [&](std::size_t first, std::size_t end) {
        while (first < end) ++runs.at(first++);
    });
    CHECK(runs == std::vector<int>(count, 1));
}

TEST_CASE("Buckets keep the order of each list, and forget what they held before") {
    Buckets<int> buckets;
    Random random(5);
    for (const int count : {40, 1, 7}) {
        std::vector<std::vector<int>> lists(count);
        std::vector<int> homes(60);
        for (int value = 0; int& home : homes) lists[home = random.pick(count)].push_back(value++);
        buckets.fill(count, [&](auto add) {
            for (int value = 0; const int home : homes) add(home, value++);
        });
        for (int list = 0; list < count; ++list) CHECK(std::ranges::equal(buckets[list], lists[list]));
    }
}

TEST_CASE("Our sine and cosine agree with the library's") {
    Random random(3);
    for (int trial = 0; trial < 2000; ++trial) {
        const double angle = random.between(-100, 100);
        REQUIRE(std::abs(sine_and_cosine(angle).sine - std::sin(angle)) < 1e-12);
        REQUIRE(std::abs(sine_and_cosine(angle).cosine - std::cos(angle)) < 1e-12);
    }
}

}  // namespace scree::test
