#pragma once

// The control of motors, pistons, winches and gears by wires and keys.

#include "scree/bodies/access.hpp"

namespace scree {

/// Whether a joint's wire is live, or it has never had one.
bool is_switched_on(const BodyAccess& world, const Joint& joint);

/// Returns the speed that a joint's wire and keys ask for, in radians or cells a tick, reduced so that it stops
/// at its limits. At 0 the joint holds still.
float wanted_speed(const BodyAccess& world, const Joint& joint);

/// Winds the winches, and wakes the bodies of every driven joint, even one that is very slow or stuck.
void drive_joints(BodyAccess& world);

}  // namespace scree
