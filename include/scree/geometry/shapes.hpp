#pragma once

#include <span>
#include <vector>

#include <optional>
#include "scree/base/raster.hpp"

namespace scree {

/// A closed polygon whose vertices lie on the corners of cells.
using Contour = std::vector<Point>;

/// Returns the connected components of the filled cells. Two cells are connected if they share a side.
std::vector<std::vector<Point>> connected_pieces(const Bitmap& bitmap);

/// Returns the morphological closing of a bitmap, a dilation followed by an erosion. This fills the gaps and
/// holes that are up to twice `radius` wide.
Bitmap with_gaps_closed(const Bitmap& bitmap, int radius);

/// Traces the contours of the filled cells, and returns a polygon for each outer edge and each hole. With y
/// down, the filled side is on the right of each polygon's direction.
std::vector<Contour> outlines(const Bitmap& bitmap);

/// How far, in cells, a simplified outline may deviate: `cut` into the filled side, and `fill` out of it.
struct Tolerance {
    float cut = 0;
    float fill = 0;
};

/// Simplifies a polygon by the Douglas-Peucker algorithm, which drops the vertices that lie within `tolerance`
/// of the result. At least three vertices are kept.
Contour simplified(const Contour& loop, Tolerance tolerance);

/// Returns twice the signed area of a polygon, which is positive for an outer edge and negative for a hole.
int doubled_area(const Contour& loop);

Contour convex_hull(std::vector<Point> points);
/// Returns the convex hull of the filled cells. At least one cell must be filled.
Contour convex_hull(const Bitmap& bitmap);

/// Decomposes the filled cells into convex polygons, which deviate from them by about a cell at most. It gives
/// up early, and returns nothing, if that takes more than `most` polygons.
std::optional<std::vector<Contour>> convex_parts(const Bitmap& bitmap, std::size_t most);

/// Returns whether a point is inside a convex polygon, or on its edge.
bool encloses(const Contour& hull, Point corner);

}  // namespace scree
