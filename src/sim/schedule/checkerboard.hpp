#pragma once

#include <span>

#include "scree/base/workers.hpp"
#include "scree/sim/simulation.hpp"
#include "scree/world/world.hpp"

namespace scree {

/// Gives each awake atom its turn at the cell rules, in passes of chunks that the world's schedule keeps apart.

MovingGrains run_passes(World& world, Workers& workers, std::span<Chunk* const> awake);

}  // namespace scree
