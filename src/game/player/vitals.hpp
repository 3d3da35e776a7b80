#pragma once

// The player's health and breath, their death, and their return.

#include "scree/bodies/bodies.hpp"
#include "scree/world/world.hpp"

namespace scree {

/// Hurts and heals the player for one tick, and brings them back some time after they have died.
void update_vitals(World& world, Bodies& bodies, PersonId person);

/// Forgets the players whom a stroke has just erased, so that they do not come back.
void dismiss_erased_players(World& world, Bodies& bodies);

}  // namespace scree
