#include "scree/world/materials/pattern.hpp"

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

int unclamped_shade(Pattern pattern, Point cell, int grain) {
    switch (pattern) {
        case Pattern::Grain: break;
        case Pattern::Smooth: return shades * 3 / 8 + grain / 4;
        case Pattern::Wood: return zigzag(cell.y * 52 + value_noise(cell, {26, 9}) * 3) * 3 / 4 + grain / 4;
        case Pattern::Bricks: return bricks(cell, grain);
        case Pattern::Rock:
            return value_noise(cell, {17, 8}) * 3 / 4 + value_noise(cell, {4, 3}) / 2 + grain / 6 - shades / 5;
        case Pattern::Metal: return zigzag((cell.x + cell.y) * 6) * 2 / 3 + value_noise(cell, {12, 1}) / 3;
        case Pattern::Crystal:
            return (cell.x + cell.y) % 23 < 3 || (cell.x + cell.y) % 23 == 5
                       ? 0
                       : shades / 2 + value_noise(cell, {9, 9}) / 2;
        case Pattern::Weave: return (cell.x / 2 + cell.y / 2) % 2 * shades / 2 + grain / 4;
        case Pattern::Stripes: return (cell.x + cell.y) / 3 % 2 * shades * 7 / 8 + grain / 8;
    }
    return grain;
}

}  // namespace

std::uint8_t patterned_shade(Pattern pattern, Point cell, int grain) {
    return static_cast<std::uint8_t>(
        std::clamp<int>(unclamped_shade(pattern, cell, grain), 0, brightest_shade));
}

}  // namespace scree
