#pragma once

#include <box2d/box2d.h>

#include "scree/world/world.hpp"

namespace scree {

/// Adds a contact that is about to be solved to the world's blows, if it is fast enough to break either side.
void note_blow(World& world, const b2Contact& contact, const b2WorldManifold& manifold);

}  // namespace scree
