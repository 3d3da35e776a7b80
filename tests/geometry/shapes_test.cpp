#include "scree/geometry/shapes.hpp"

#include "scree/base/random.hpp"
#include "support/catch.hpp"

namespace scree::test {
namespace {

Bitmap noise(int seed) {
    Random random(seed);
    Bitmap bitmap({1 + random.pick(30), 1 + random.pick(30)});
    const Chance fill(random.between(0.2F, 1));
    bitmap.bounds().for_each([&](Point cell) { bitmap[cell] = random.sample(fill) ? 1 : 0; });
    return bitmap;
}

bool holds(const Contour& convex, Vec2 point) {
    for (std::size_t i = 0; i < convex.size(); ++i)
        if (cross(to_vec(convex[(i + 1) % convex.size()] - convex[i]), point - to_vec(convex[i])) < 0)
            return false;
    return true;
}

}  // namespace

TEST_CASE("Pieces and outlines, less their holes, account for every cell") {
    const Bitmap bitmap = noise(GENERATE(range(0, 100)));
    const auto cells = std::ranges::count(bitmap.values(), 1);
    std::ptrdiff_t in_pieces = 0;
    for (const auto& piece : connected_pieces(bitmap)) in_pieces += std::ssize(piece);
    CHECK(in_pieces == cells);
    int area = 0;
    for (const Contour& loop : outlines(bitmap)) {
        area += doubled_area(loop);
        REQUIRE(simplified(loop, {0.95F, 0.95F}).size() >= 3);
    }
    CHECK(area == 2 * cells);
}

TEST_CASE("Convex parts cover every cell") {
    const Bitmap bitmap = noise(GENERATE(range(0, 100)));
    const std::vector<Contour> parts = convex_parts(bitmap, SIZE_MAX).value();
    int uncovered = 0;
    bitmap.bounds().for_each([&](Point cell) {
        const bool covered =
            std::ranges::any_of(parts, [&](const Contour& part) { return holds(part, center_of(cell)); });
        uncovered += bitmap[cell] != 0 && !covered ? 1 : 0;
    });
    CHECK(uncovered == 0);
}

TEST_CASE("A ring keeps its hole, and a staircase becomes one slope") {
    Bitmap ring({12, 12});
    ring.bounds().for_each([&](Point cell) { ring[cell] = Rect{2, 2, 10, 10}.contains(cell) ? 0 : 1; });
    CHECK(outlines(ring).size() == 2);
    CHECK(std::ranges::none_of(convex_parts(ring, SIZE_MAX).value(),
                               [](const Contour& part) { return holds(part, {3.5F, 3.5F}); }));

    Bitmap stairs({20, 20});
    stairs.bounds().for_each([&](Point cell) { stairs[cell] = cell.x <= cell.y ? 1 : 0; });
    CHECK(simplified(outlines(stairs).at(0), {0.95F, 0.95F}).size() <= 4);
    CHECK(convex_parts(stairs, SIZE_MAX).value().size() == 1);
}

TEST_CASE("Closing fills narrow gaps, and leaves wide ones and the outside") {
    Bitmap posts({12, 3});
    posts.bounds().for_each(
        [&](Point cell) { posts[cell] = cell.x == 1 || cell.x == 4 || cell.x == 9 ? 1 : 0; });
    const Bitmap closed = with_gaps_closed(posts, 1);
    for (int x = 0; x < 12; ++x) CHECK((closed[{x, 1}] != 0) == ((x >= 1 && x <= 4) || x == 9));
}

}  // namespace scree::test
