#include "scree/world/materials/pattern.hpp"

#include <climits>

namespace scree {

namespace {

constexpr int shades = brightest_shade + 1;

int shade_at(Point place) {
    return Random(0).at(place, Purpose::Paint).pick(shades);
}

/// Value noise: random shades at the corners of boxes of this size, interpolated bilinearly.
int value_noise(Point cell, Point size) {
    const Point box{cell.x / size.x, cell.y / size.y};
    const auto blend = [](int a, int b, int along, int span) { return a + (b - a) * along / span; };
    const auto row = [&](int y) {
        return blend(shade_at({box.x, y}), shade_at({box.x + 1, y}), cell.x % size.x, size.x);
    };
    return blend(row(box.y), row(box.y + 1), cell.y % size.y, size.y);
}

/// A triangle wave between 0 and `shades`, with a period of twice that.
int zigzag(int along) {
    return std::abs(along % (2 * shades) - shades);
}

int bricks(Point cell, int grain) {
    constexpr Point size{10, 5};
    const int x = cell.x + (cell.y / size.y % 2) * size.x / 2;
    const bool mortar = x % size.x == 0 || cell.y % size.y == 0;
    return mortar ? shades : shade_at({x / size.x, cell.y / size.y}) / 3 + grain / 8;
}

/// Stones that are packed together, as the cells of a Voronoi diagram. Each stone has a shade of its own, and
/// is lighter toward its top. A crack runs where the two nearest sites are about equally far.
int stones(Point cell, int grain) {
    constexpr Point size{13, 8};
    const Point box{cell.x / size.x, cell.y / size.y};
    std::array<int, 2> nearest{INT_MAX, INT_MAX};
    int shade = 0;
    int crack_width = 0;
    Rect::sized(box, {1, 1}).grown(1).for_each([&](Point each) {
        const auto bits = static_cast<int>(Random(0).at(each, Purpose::Paint).bits() >> 40);
        const Point from_site = cell - Point{each.x * size.x + (bits & 63) * size.x / 64,
                                             each.y * size.y + (bits >> 6 & 63) * size.y / 64};
        // Vertical distances count double, so that the stones lie flat.
        const int distance = from_site.x * from_site.x + 2 * from_site.y * from_site.y;
        if (distance < nearest[0]) {
            shade = 34 + (bits >> 12 & 31) + 5 * from_site.y + from_site.x;
            crack_width = 4 + (bits >> 17 & 15);
        }
        nearest = {std::min(nearest[0], distance), std::min(nearest[1], std::max(nearest[0], distance))};
    });
    return (nearest[1] - nearest[0] < crack_width ? 104 : shade) + grain / 8;
}

/// Brushed plates with a seam below and to the right, and a rivet in each upper corner.
int plates(Point cell, int grain) {
    constexpr Point size{24, 12};
    const Point within{(cell.x + cell.y / size.y % 2 * size.x / 2) % size.x, cell.y % size.y};
    if (within.x == size.x - 1 || within.y == size.y - 1) return 112;
    if ((within.x == 2 || within.x == size.x - 4) && (within.y == 2 || within.y == 3))
        return within.y == 2 ? 0 : 120;
    return 20 + 2 * within.y + zigzag((cell.x + cell.y) * 4) / 4 + value_noise(cell, {12, 1}) / 5 + grain / 32;
}

/// Cast slabs with fine joints, and specks of aggregate.
int slabs(Point cell, int grain) {
    constexpr Point size{32, 16};
    if (cell.x % size.x == 0 || cell.y % size.y == size.y - 1) return 100;
    const int speck = grain < 6 ? -40 : grain > 118 ? 45 : 0;
    return 28 + shade_at({cell.x / size.x, cell.y / size.y}) / 5 + value_noise(cell, {3, 14}) / 5 + speck;
}

/// Earth in damp and dry patches, with pebbles that are lit from above.
int soil(Point cell, int grain) {
    const Point box{cell.x / 3, (cell.y + cell.x / 3 * 7) / 3};
    if (shade_at(box) < 7) return (cell.y + box.x * 7) % 3 == 2 ? shades : 0;
    return 24 + value_noise(cell, {11, 4}) / 2 + grain / 3;
}

/// Beds of sediment, which undulate.
int strata(Point cell, int grain) {
    const int depth = cell.y + value_noise({cell.x, 0}, {40, 1}) / 24;
    return shade_at({0, depth / 5}) / 2 + shade_at({1, depth / 2}) / 3 + grain / 6;
}

int unclamped_shade(Pattern pattern, Point cell, int grain) {
    switch (pattern) {
        case Pattern::Grain: break;
        case Pattern::Smooth:
        case Pattern::Sheen: return shades * 3 / 8 + grain / 4;
        case Pattern::Wood: return zigzag(cell.y * 52 + value_noise(cell, {26, 9}) * 3) * 3 / 4 + grain / 4;
        case Pattern::Bricks: return bricks(cell, grain);
        case Pattern::Rock: return stones(cell, grain);
        case Pattern::Metal: return plates(cell, grain);
        case Pattern::Crystal:
            return (cell.x + cell.y) % 23 < 3 || (cell.x + cell.y) % 23 == 5
                       ? 0
                       : shades / 2 + value_noise(cell, {9, 9}) / 2;
        case Pattern::Weave: return (cell.x / 2 + cell.y / 2) % 2 * shades / 2 + grain / 4;
        case Pattern::Stripes: return (cell.x + cell.y) / 3 % 2 * shades * 7 / 8 + grain / 8;
        case Pattern::Slabs: return slabs(cell, grain);
        case Pattern::Soil: return soil(cell, grain);
        case Pattern::Strata: return strata(cell, grain);
    }
    return grain;
}

}  // namespace

std::uint8_t patterned_shade(Pattern pattern, Point cell, int grain) {
    return static_cast<std::uint8_t>(
        std::clamp<int>(unclamped_shade(pattern, cell, grain), 0, brightest_shade));
}

}  // namespace scree
