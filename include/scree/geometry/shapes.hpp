#pragma once

#include <span>
#include <vector>

#include <optional>
#include "scree/base/raster.hpp"

namespace scree {

/// Its points are corners of cells.
using Polygon = std::vector<Point>;

/// The groups of filled cells that are joined by their sides.
std::vector<std::vector<Point>> connected_pieces(const Bitmap& bitmap);

/// Fills the gaps and holes that are up to twice `radius` wide.
Bitmap with_gaps_closed(const Bitmap& bitmap, int radius);

/// A loop for each outer edge and each hole. Going along one, with y down, the filled side is on the right.
std::vector<Polygon> outlines(const Bitmap& bitmap);

/// How far, in cells, an outline may stray into the filled side, and out of it.
struct Tolerance {
    float cut = 0;
    float fill = 0;
};

/// Drops the corners of a loop that lie within `tolerance` of what is left. It keeps three at least.
Polygon simplified(const Polygon& loop, Tolerance tolerance);

/// Twice the area, positive for an outer edge and negative for a hole.
int doubled_area(const Polygon& loop);

Polygon convex_hull(std::vector<Point> points);
/// Around the filled cells, of which there must be one at least.
Polygon convex_hull(const Bitmap& bitmap);

/// Convex polygons that cover the filled cells, and stray from them by about a cell at most. Nothing, and soon,
/// if that takes more than `most`.
std::optional<std::vector<Polygon>> convex_parts(const Bitmap& bitmap, std::size_t most);

/// Whether a point is in a convex polygon, or on its edge.
bool encloses(const Polygon& hull, Point corner);

}  // namespace scree
