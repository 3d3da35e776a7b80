#pragma once

#include <optional>

#include "scree/bodies/access.hpp"

namespace scree {

// These functions tell which side of a thin wall a point is on. A body moves smoothly and the grid shows it
// rounded, so cells are too coarse for a wall that is one cell thick. The wall is taken to be its *spine*: the
// segments that join the middles of its cells, by sides and corners. Colliders always cover the spine.

bool crosses_wall(const Matter& matter, Vec2 from, Vec2 to);

/// Whether there is terrain on every side of a point, so that the point is on neither side of the wall.
bool is_within_wall(const Matter& matter, Vec2 point);

/// Returns the nearest of the four cells around a point that is not a barrier and is on the point's side of any
/// wall.
std::optional<Point> open_cell_by(const Matter& matter, Vec2 point);

/// Whether a wall lies between a body's `central_slot` and a cell near it. Box2D can press a small body halfway
/// through a wall.
bool is_pressed_through(const Matter& matter, Vec2 middle, Point cell);

}  // namespace scree
