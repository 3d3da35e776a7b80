#pragma once

// The shapes that commands draw with, each a set of cells.

#include <functional>
#include <memory>
#include <variant>
#include <vector>

#include "scree/base/coords.hpp"
#include "scree/base/raster.hpp"
#include "scree/world/materials/material.hpp"

namespace scree {

struct Circle {
    Point center;
    int radius = 0;
};

/// A line segment with round ends. At width 1 it is one cell thick, with diagonal steps.
struct Line {
    Point from;
    Point to;
    int width = 1;
    bool square = false;  ///< Whether it is drawn with a square pen, in place of a round one.
};

struct Ellipse {
    Rect box;
};

/// The cells of a bitmap that are equal to `value`. It is used for text, and for one material's part of a
/// picture.
struct Stencil {
    Point corner;
    std::shared_ptr<const Bitmap> bitmap;
    std::uint8_t value = 1;
    /// An optional color for each cell, which is used by a material that keeps its color.
    std::shared_ptr<const Raster<Color>> colors;
};

/// A closed polygon through the middles of its corner cells. It covers its outline, and what lies inside that
/// by the even-odd rule.
struct Polygon {
    static constexpr std::size_t most_corners = 256;

    std::vector<Point> corners;

    bool is_valid() const { return corners.size() >= 3 && corners.size() <= most_corners; }
};

using Shape = std::variant<Rect, Circle, Line, Ellipse, Stencil, Polygon>;

/// Shapes may reach this far beyond the world, in any direction.
inline constexpr int farthest_coordinate = 1'000'000'000;

/// Returns a box within `clip` that holds all of the shape's cells there.
Rect box_of(const Shape& shape, Rect clip);

/// Visits each of the shape's cells within `clip` once. The cost does not depend on what lies outside.
void for_each_cell(const Shape& shape, Rect clip, const std::function<void(Point)>& visit);

}  // namespace scree
