#pragma once

// Explosions, which cast rays outward to break terrain, throw debris and push bodies.

#include "scree/sim/access.hpp"

namespace scree {

/// Sets off the blasts that are waiting.
void explode(FlightAccess& world);

}  // namespace scree
