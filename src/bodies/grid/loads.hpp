#pragma once

#include "scree/bodies/access.hpp"

namespace scree {

/// Applies to a body's velocity what the grid does to it in one tick: the pressure and drag of liquid, the
/// weight of grains and the patter of what falls on it. A sleeping body wakes if these have changed.
void apply_loads(const BodyAccess& world, Body& body, const Immersion& immersion);

}  // namespace scree
