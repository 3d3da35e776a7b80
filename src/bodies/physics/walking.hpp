#pragma once

#include "bodies/grid/ground.hpp"

namespace scree {

/// The character controller: changes the velocity of the player's body so that it walks, climbs, jumps and
/// swims as the steering asks. `displaced` is the mass of the liquid that the body keeps out.
void steer_player(const BodyAccess& world, Body& player, Ground& ground, bool supported, float displaced);

}  // namespace scree
