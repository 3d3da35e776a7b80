#pragma once

#include "sim/gas/pockets.hpp"

namespace scree::gas {

// The sealed air solver. Each sealed space has one pressure p above the atmosphere's, by the ideal gas law:
//
//     p = p0 (n / V) (T / T0) - p0
//
// V is the volume in cells, n is the amount of gas as the cells that it would fill in the open air, and T is
// its absolute temperature. p0 and T0 are the pressure and the temperature of the open air.
// docs/solvers/sealed-air.md describes the method.
//
// A pocket is a sealed space as one tick finds it, and a chamber is what the world stores of it between ticks.
// When a chamber may have been disturbed, it is taken out of the world, and its gas is divided among the
// pockets that now cover its cells. Pockets that differ from the open air are then stored as chambers again.

/// Finds the pockets around liquid, heat, new gas, pistons, and what has just been drawn.
void find_pockets(FluidAccess& world, Tiles& tiles, std::span<Chunk* const> awake, std::vector<Pocket>& pockets,
                  Workers& workers);

/// Removes from the world each chamber that may have changed, and divides its gas among the pockets that now
/// cover its cells.
void inherit_chambers(FluidAccess& world, Tiles& tiles, PocketFinder& finder, std::vector<Pocket>& pockets);

/// Updates the amount of gas and the temperature of each pocket, and computes its pressure from them.
void apply_gas_law(FluidAccess& world, Tiles& tiles, std::vector<Pocket>& pockets, Workers& workers);

/// Applies the results of the pressure solve to the pockets, and stores them in the world as chambers.
void store_chambers(FluidAccess& world, std::span<Pocket> pockets);

/// Breaks the walls that cannot hold their pressure, and puts out the fires that have no air.
void strain_chambers(FluidAccess& world, const Tiles& tiles, std::span<const Pocket> pockets);

/// Returns a chamber's gauge pressure (above the atmosphere's), by the ideal gas law.
float pressure_of(const Chamber& chamber, const Weather& weather);
/// Adds or removes gas so that the chamber has this gauge pressure.
void set_pressure(Chamber& chamber, float pressure, const Weather& weather);

}  // namespace scree::gas
