#pragma once

#include "sim/signals/netlist.hpp"

namespace scree::signals {

/// An open door's atoms wait outside the grid, so nothing else needs to know of doors. One that closes pushes
/// out what is loose in its way, and waits for a body to leave.
void work_door(World& world, Part& door, bool is_to_be_open);

}  // namespace scree::signals
