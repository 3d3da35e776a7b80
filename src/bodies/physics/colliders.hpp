#pragma once

#include <vector>

#include "scree/bodies/bodies.hpp"

namespace scree {

/// Returns the outlines of the colliders of the bodies in `area` and of the ground near them. They are built in
/// a separate Box2D world, so that viewing can never change the simulation.
std::vector<Segment> outline_colliders(const BodyAccess& world, Rect area);

}  // namespace scree
