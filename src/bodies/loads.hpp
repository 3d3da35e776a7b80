#pragma once

#include "scree/world/world.hpp"

namespace scree {

/// Applies to a body's velocity what the grid does to it in one tick: buoyancy, drag, the push of a current,
/// the weight of its cargo and the patter of what falls on it. A sleeping body wakes if these have changed.
/// Returns the mass of the liquid that it keeps out.
float apply_loads(const World& world, Body& body);

}  // namespace scree
