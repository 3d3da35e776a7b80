#pragma once

#include "bodies/ground.hpp"
#include "scree/base/workers.hpp"

namespace scree {

/// Moves the atoms of each body to its new place in the grid, and finds space for all that was in the way.
/// A body feels the opposite of what it flings.
void rasterize_moved_bodies(World& world, Ground& ground, Workers& workers);

/// Rasterizes the bodies that were made after the one with this id.
void rasterize_new_bodies(World& world, Ground& ground, int last_old_id, Workers& workers);

}  // namespace scree
