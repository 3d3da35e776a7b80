#pragma once

// The forces that the grid's contents put on a body.

#include "bodies/grid/surface.hpp"
#include "scree/bodies/access.hpp"

namespace scree {

/// Changes a body's velocity by one tick of the grid's loads: the pressure and drag of fluids, the weight of
/// grains, and the impacts of falling atoms. A sleeping body wakes if these have changed.
void apply_loads(const BodyAccess& world, Body& body, const BodySurface& surface,
                 const FluidCoupling& coupling);

}  // namespace scree
