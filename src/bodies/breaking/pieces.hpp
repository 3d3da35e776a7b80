#pragma once

// Splitting a body's shape into the pieces that can move apart.

#include "scree/geometry/shapes.hpp"

namespace scree {

using Piece = std::vector<Point>;

/// Returns the pieces of a shape that can move apart, largest first. A piece that is wedged in a larger one
/// stays with it. If it were freed it would be inside the larger one's collider, and Box2D would fling both
/// about.
std::vector<Piece> free_pieces(const Bitmap& shape);

}  // namespace scree
