#pragma once

#include "scree/world/pressures.hpp"
#include "sim/signals/netlist.hpp"

namespace scree::signals {

/// Whether a sensor finds what it looks for. No other part does.
bool senses(const SignalAccess& world, const Part& part, Pressures& pressures);

}  // namespace scree::signals
