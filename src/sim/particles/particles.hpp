#pragma once

#include "scree/sim/access.hpp"

namespace scree {

/// Moves every particle along its whole path, and sets down those that have come to rest.
void move_particles(FlightAccess& world);

}  // namespace scree
