#pragma once

// The sensors of circuits, which detect touch, heat and pressure.

#include "scree/world/pressures.hpp"
#include "sim/signals/netlist.hpp"

namespace scree::signals {

/// Returns whether a sensor is triggered. It is false for any other kind of part.
bool senses(const SignalAccess& world, const Part& part, Pressures& pressures);

}  // namespace scree::signals
