#pragma once

#include "bodies/grid/ground.hpp"

namespace scree {

/// Walks, climbs, jumps and swims as `World::steering` says.
void steer_player(const World& world, Body& player, Ground& ground, bool supported, float displaced);

}  // namespace scree
