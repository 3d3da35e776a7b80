#pragma once

#include "sim/gas/pockets.hpp"

namespace scree::gas {

// The sealed air solver. Each sealed space has one pressure, by the ideal gas law:
//
//     p = p0 (n / V) (T / T0) - p0
//
// V is its volume in cells, n its gas in cells of the open air, and p0 and T0 belong to the open air.
// docs/solvers/sealed-air.md describes the method.
//
// A chamber is what the world remembers of a pocket. In a tick in which anything may happen to it, it is taken
// out of the world and shared among the pockets that now have its cells; those that are worth it go back as
// chambers.

/// Finds the pockets around liquid, heat, new gas, pistons, and what has just been drawn.
void find_pockets(FluidAccess& world, Tiles& tiles, std::span<Chunk* const> awake, std::vector<Pocket>& pockets,
                  Workers& workers);

/// Hands the world's chambers that are due over to the pockets that have their cells.
void inherit_chambers(FluidAccess& world, Tiles& tiles, PocketFinder& finder, std::vector<Pocket>& pockets);

/// Gives pockets their gas, their heat and so their pressure.
void apply_gas_law(FluidAccess& world, Tiles& tiles, std::vector<Pocket>& pockets, Workers& workers);

/// Takes what the solve has found, and gives the world back its chambers.
void store_chambers(FluidAccess& world, std::span<Pocket> pockets);

/// Breaks the walls that cannot hold their pressure, and puts out the fires that have no air.
void strain_chambers(FluidAccess& world, const Tiles& tiles, std::span<const Pocket> pockets);

/// By the gas law, above the atmosphere's.
float pressure_of(const Chamber& chamber, const Weather& weather);
/// Adds or takes gas until it has this pressure.
void set_pressure(Chamber& chamber, float pressure, const Weather& weather);

}  // namespace scree::gas
