#pragma once

#include "bodies/ground.hpp"

namespace scree {

/// Moves the atoms of each body to its new place in the grid, and finds room for all that was in the way.
/// A body feels the opposite of what it flings.
void restamp_bodies(World& world, Ground& ground);

/// Stamps the bodies that were made after the one with this id.
void stamp_new_bodies(World& world, Ground& ground, int last_old_id);

}  // namespace scree
