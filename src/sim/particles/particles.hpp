#pragma once

// The flight of particles, which are atoms that have left the grid and have a continuous position and velocity.

#include "scree/base/workers.hpp"
#include "scree/sim/access.hpp"

namespace scree {

/// Moves every particle along its whole path, and sets down those that have come to rest.
void move_particles(FlightAccess& world, Workers& workers);

}  // namespace scree
