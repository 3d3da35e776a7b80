#pragma once

// The parallel schedules for the cell rules: a checkerboard of chunks, or shifting Margolus blocks.

#include <span>

#include "scree/base/workers.hpp"
#include "scree/sim/access.hpp"
#include "scree/sim/simulation.hpp"
#include "scree/world/schedule.hpp"

namespace scree {

/// Runs the cell rules on every awake atom, in parallel passes whose jobs never write the same cell. Returns
/// the grains that the powder solver should look at.

MovingGrains run_passes(RuleAccess& world, Schedule schedule, Workers& workers, std::span<Chunk* const> awake);

}  // namespace scree
