#pragma once

// Joints as things that can be seen: ropes, springs, rams, belts, cogs and axles. They are not in the grid, so
// everything that makes a picture of a world adds these cells to it.

#include <functional>

#include "scree/world/world.hpp"

namespace scree {

using PaintCell = std::function<void(Point cell, Color color)>;

/// Paints the cells of a world's joints that lie within `area`. A later call for a cell covers an earlier one.
void paint_joints(const World& world, Rect area, const PaintCell& paint);
/// Does the same for joints that are not in a world, such as those of a copy.
void paint_joints(const BodyState& rigid, Rect area, const PaintCell& paint);

}  // namespace scree
