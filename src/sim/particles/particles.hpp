#pragma once

#include "scree/world/world.hpp"

namespace scree {

/// Moves every particle along its whole path, and sets down those that have come to rest.
void move_particles(World& world);

}  // namespace scree
