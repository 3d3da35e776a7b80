#pragma once

#include <cstdint>

#include "scree/base/coords.hpp"

namespace scree::sided {

/// In the order of `four_neighbors`.
enum Side : std::uint8_t { up, left, right, down };
inline constexpr std::array<Side, 4> sides{up, left, right, down};

constexpr Side opposite(Side side) {
    return static_cast<Side>(down - side);
}
constexpr bool is_vertical(Side side) {
    return side == up || side == down;
}
/// 1 if the side is the way that its axis counts.
constexpr float sign_of(Side side) {
    return side == up || side == left ? -1 : 1;
}
constexpr float along(Side side, Vec2 v) {
    return is_vertical(side) ? v.y : v.x;
}

}  // namespace scree::sided
