#pragma once

#include "scree/bodies/access.hpp"

namespace scree {

/// How far its wire and its keys ask a joint to go in this tick, short of its limits. At 0 it holds still.
float wanted_speed(const BodyAccess& world, const Joint& joint);

/// Winds the winches, and wakes whatever is driven: however slowly, and even if it is stuck.
void drive_joints(BodyAccess& world);

}  // namespace scree
