#pragma once

#include <cstdint>

#include "scree/base/coords.hpp"

namespace scree::sided {

/// One of the four sides of a cell or a block. The values index `four_neighbors`.
enum Side : std::uint8_t { up, left, right, down };
inline constexpr std::array<Side, 4> sides{up, left, right, down};

constexpr Side opposite(Side side) {
    return static_cast<Side>(down - side);
}
constexpr bool is_vertical(Side side) {
    return side == up || side == down;
}
/// Returns 1 for the sides that point along a positive axis (right and down), and -1 for the others.
constexpr float sign_of(Side side) {
    return side == up || side == left ? -1 : 1;
}
constexpr float along(Side side, Vec2 v) {
    return is_vertical(side) ? v.y : v.x;
}

}  // namespace scree::sided
