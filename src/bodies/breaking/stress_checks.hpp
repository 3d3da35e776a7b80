#pragma once

// Decides which structures have their stress solved in a tick. The work is counted in elements and never timed,
// so that the schedule is the same on every machine.

#include <span>

#include "scree/bodies/access.hpp"

namespace scree {

/// Asks for checks where heat is weakening solids, and in a strict world wherever a load may have changed.
void queue_stress_checks(BodyAccess& world, std::span<Chunk* const> awake);

/// Whether any terrain or body is waiting for a check.
bool has_stress_checks(const BodyState& rigid);

/// Makes the checks that this tick can afford, and cracks what is overloaded. Returns whether it may have made
/// bodies. Those have yet to be rasterized.
bool run_stress_checks(BodyAccess& world);

}  // namespace scree
