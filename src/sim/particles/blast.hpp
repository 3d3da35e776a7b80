#pragma once

#include "scree/sim/access.hpp"

namespace scree {

/// Sets off the blasts that are waiting.
void explode(FlightAccess& world);

}  // namespace scree
