#pragma once

#include "sim/signals/netlist.hpp"

// These change a part's atoms, wherever they are kept, along with what its sheets and the part itself know of
// them.
namespace scree::signals {

void set_state(SignalAccess& world, Part& part, std::uint8_t state);

/// Gives `stage` to the first of its atoms that has none.
void stage_one_more(SignalAccess& world, Part& part, int stage);

/// For a fan, a cloner, a heater or a cooler.
void switch_appliance(SignalAccess& world, Part& appliance, bool is_on);

}  // namespace scree::signals
