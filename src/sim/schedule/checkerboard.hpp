#pragma once

#include <span>

#include "scree/base/workers.hpp"
#include "scree/sim/access.hpp"
#include "scree/sim/simulation.hpp"
#include "scree/world/schedule.hpp"

namespace scree {

/// Gives each awake atom its turn at the cell rules, in passes of chunks that the world's schedule keeps apart.

MovingGrains run_passes(RuleAccess& world, Schedule schedule, Workers& workers, std::span<Chunk* const> awake);

}  // namespace scree
