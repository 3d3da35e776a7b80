#pragma once

#include <span>

#include "sim/liquid/pools.hpp"

namespace scree {

/// Moves each disturbed pool as a whole: waves along its surface, and pressure through its body.
void level_pools(World& world, Workers& workers, PoolFinder& finder, std::span<Chunk* const> awake);

}  // namespace scree
