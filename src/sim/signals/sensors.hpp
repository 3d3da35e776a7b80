#pragma once

#include "sim/signals/netlist.hpp"

namespace scree::signals {

/// Whether a sensor finds what it looks for. No other part does.
bool senses(const World& world, const Part& part);

}  // namespace scree::signals
