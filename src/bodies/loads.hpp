#pragma once

#include "scree/world/world.hpp"

namespace scree {

struct Loads {
    float displaced = 0;    ///< the mass of the liquid that the body keeps out
    bool burdened = false;  ///< pressed down by a heap, by cargo, or by what is pouring on it
};

/// Applies to a body's velocity what the grid does to it in one tick: buoyancy, drag, the push of a current,
/// the weight of its cargo and the patter of what falls on it. A sleeping body wakes if these have changed.
Loads apply_loads(const World& world, Body& body);

}  // namespace scree
