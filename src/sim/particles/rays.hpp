#pragma once

#include "scree/sim/access.hpp"

namespace scree {

/// For a new ray, in a random direction unless one is given.
Vec2 ray_velocity(const Material& ray, Random& random, Point direction = here);

/// Flies the particles that are light, radiation or lightning.
void move_rays(FlightAccess& world);

}  // namespace scree
