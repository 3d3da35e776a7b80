#pragma once

// Splitting a body's shape into the pieces that can move apart.

#include "scree/geometry/shapes.hpp"

namespace scree {

using Piece = std::vector<Point>;

/// The pieces of a shape that can move apart, largest first. What is wedged in a larger piece stays with it:
/// let loose, it would be inside that one's collider, and Box2D would fling both about.
std::vector<Piece> free_pieces(const Bitmap& shape);

}  // namespace scree
