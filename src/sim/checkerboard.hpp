#pragma once

#include <span>

#include "scree/base/workers.hpp"
#include "scree/world/world.hpp"

namespace scree {

/// Gives each awake atom its turn at the cell rules, in four passes of chunks that do not touch.
void run_passes(World& world, Workers& workers, std::span<Chunk* const> awake);

}  // namespace scree
