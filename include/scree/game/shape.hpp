#pragma once

#include <functional>
#include <variant>

#include "scree/base/coords.hpp"

namespace scree {

struct Circle {
    Point center;
    int radius = 0;
};

/// Has round ends. At width 1 it is one cell thick, with diagonal steps.
struct Line {
    Point from;
    Point to;
    int width = 1;
};

using Shape = std::variant<Rect, Circle, Line>;

/// Shapes may reach this far beyond the world, in any direction.
inline constexpr int farthest_coordinate = 1'000'000'000;

/// Visits each of the shape's cells within `clip` once. The cost does not depend on what lies outside.
void for_each_cell(const Shape& shape, Rect clip, const std::function<void(Point)>& visit);

}  // namespace scree
