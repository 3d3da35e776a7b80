#pragma once

#include <vector>

#include "scree/bodies/bodies.hpp"

namespace scree {

/// The outlines that bodies within `area`, and the ground there, collide by. They are worked out afresh, so
/// that looking can never change a run.
std::vector<Segment> outline_colliders(const BodyAccess& world, Rect area);

}  // namespace scree
