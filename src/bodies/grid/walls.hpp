#pragma once

#include <optional>

#include "scree/bodies/access.hpp"

namespace scree {

// A body moves smoothly and the grid shows it rounded, so a wall one cell thick needs a finer meaning here than
// its cells. Its spine joins the middles of its cells, by their sides and corners. Colliders always cover that.

bool crosses_wall(const Matter& matter, Vec2 from, Vec2 to);

/// Whether there is terrain on every side of a point, so that it has no side to stay on.
bool is_within_wall(const Matter& matter, Vec2 point);

/// The cell by a point, on its side of any wall, that is no barrier.
std::optional<Point> open_cell_by(const Matter& matter, Vec2 point);

/// Whether a cell near a body's heart is across a wall from that. Box2D can press a small body halfway through.
bool is_pressed_through(const Matter& matter, Vec2 heart, Point cell);

}  // namespace scree
