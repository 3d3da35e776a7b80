#pragma once

#include "sim/signals/netlist.hpp"

// The functions that write a part's state into its atoms, whether those are in the grid, in a body or in an
// open door. They also update the copies of that state in the sheets and in the `Part`.
namespace scree::signals {

void set_state(SignalAccess& world, Part& part, std::uint8_t state);

/// Sets the stage of the first of the part's atoms whose stage is zero.
void stage_one_more(SignalAccess& world, Part& part, int stage);

/// Turns a fan, a cloner, a heater or a cooler on or off.
void switch_appliance(SignalAccess& world, Part& appliance, bool is_on);

}  // namespace scree::signals
