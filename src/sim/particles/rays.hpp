#pragma once

// Rays, which are the particles of light, radiation and lightning.

#include "scree/sim/access.hpp"

namespace scree {

/// Returns the velocity of a new ray. Its direction is random unless `direction` is given. A lightning bolt
/// always heads downward.
Vec2 ray_velocity(const Material& ray, Random& random, Point direction = here);

/// Flies the particles that are light, radiation or lightning.
void move_rays(FlightAccess& world);

/// Whether fewer rays are in flight than their limit. Other particles do not count toward it.
bool has_space_for_rays(const ParticleLayer& particles, const Bands& bands);

}  // namespace scree
