#pragma once

#include "sim/signals/netlist.hpp"

namespace scree::signals {

/// For a fan, a cloner, a heater or a cooler.
void switch_appliance(World& world, Part& appliance, bool is_on);

/// Takes liquid and gas from the open faces of a pump to those of a spout.
void pump_through(World& world, const Part& pump, const Part& spout);
/// Sends what touches a portal out of those that it leads to.
void work_portals(World& world, std::span<const Part> parts);

/// Draws the magnetic atoms of bodies toward a magnet, and its own body toward them.
void pull_iron(World& world, const Part& magnet);

/// Wakes what a magnet may have held, as it goes dead.
void let_go_of_iron(World& world, const Part& magnet);

}  // namespace scree::signals
