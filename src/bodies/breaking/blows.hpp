#pragma once

// Detection of collisions that are hard enough to break something.

#include <box2d/box2d.h>

#include "scree/bodies/access.hpp"

namespace scree {

/// Adds a contact that is about to be solved to the world's blows, if it is fast enough to break either side.
void note_blow(BodyAccess& world, const b2Contact& contact, const b2WorldManifold& manifold);

}  // namespace scree
