#pragma once

#include <cstddef>

#include "scree/world/air.hpp"

namespace scree::gas {

// The numbers that set how sealed air behaves. Lengths are in cells, and times in ticks.

// Pockets.
/// Sealed air of up to this many cells is a bubble, which the liquid carries along.
inline constexpr int largest_bubble = 12;
/// A sealed space of more cells than this counts as the sky, since its pressure would hardly change.
inline constexpr int largest_pocket = 250'000;
/// The compliance of an incompressible pocket, in cells of volume per unit of pressure. It is not quite zero,
/// so that the solve has a unique pressure for the pocket.
inline constexpr float compliance = 1e-6F;
/// The distance, in cells, within which a bubble may have left a chamber, or may join it, in one tick.
inline constexpr int reach_of_bubbles = 12;
/// Fewer pockets than this are not worth a second thread.
inline constexpr std::size_t pockets_worth_sharing = 8;

// Chambers.
/// The number of ticks between searches for sealed air around heat and new gas.
inline constexpr int ticks_between_air_looks = 8;
/// The volume, in cells, below which a pocket is incompressible, unless a blast or a pump fills it.
inline constexpr int smallest_chamber = 24;
/// The gauge pressure below which a chamber counts as ordinary air, and may be forgotten.
inline constexpr float least_pressure = 0.002F * atmosphere;
/// The cap on the starting pressure of a new pocket under liquid, which takes the pressure around it. A higher
/// value would come from an impact, and not from depth.
inline constexpr float deepest_start = 2 * atmosphere;
/// The most by which a chamber's true volume may differ from its count of cells, in cells for each cell of its
/// boundary that moves.
inline constexpr float offset_per_face = 1;
/// The minimum of that allowance, in cells, for a pocket that traps vapor. A speck of vapor may lift a wide
/// piston by most of a cell before the grid shows any change.
inline constexpr float offset_of_trapped_vapor = 48;
/// The most by which a smaller allowance takes effect in one tick, in cells.
inline constexpr float fastest_tightening = 1;
/// The greatest width of a neck, in cells.
inline constexpr int widest_vent = 20;
/// The greatest distance from the gas to its neck, in cells.
inline constexpr int farthest_neck = 96;
/// The least ratio of the volume behind a neck to its width, for the space to become a chamber.
inline constexpr int shallowest_vessel = 16;
/// The least such ratio for an existing chamber to remain one.
inline constexpr int shallowest_leak = 8;
/// The most searches for a neck around new gas in one tick.
inline constexpr int most_vent_searches = 3;
/// Leaking chambers that touch stay separate if their pressures differ by more than this, and there is a neck
/// between them.
inline constexpr float most_evened_pressure = 0.5F * atmosphere;
/// In each tick, gas closes a fraction of the gap to its walls' temperature. The fraction is `warming_rate` *
/// conductance of the walls / volume, clamped between the next two constants.
inline constexpr double warming_rate = 1.2e-4;
inline constexpr float slowest_warming = 0.01F;
inline constexpr float fastest_warming = 0.2F;
/// The gap, in degrees, below which the gas's temperature stops changing.
inline constexpr float least_warming = 0.25F;
/// The conductance between each cell of a chamber and the weather. It brings even insulated gas back to the
/// weather's temperature.
inline constexpr double pull_of_air = 0.5;
/// The gas, in cells of open air, that an atom of solid or liquid fuel gives off while it burns. Its
/// `expansion` comes on top of this.
inline constexpr float gas_per_atom_burnt = 3;
/// The air, in cells, that an atom of solid or liquid fuel uses up while it burns.
inline constexpr float air_per_atom_burnt = 6;
/// A fire goes out when the unburnt air falls below this fraction of the chamber's volume.
inline constexpr float least_oxygen = 0.3F;
/// The number of ticks for which smothered fuel cannot catch fire again.
inline constexpr int smothered_ticks = 12;
/// The change in a chamber's pressure that wakes the liquid touching it. It equals one cell's depth of water.
inline constexpr float waking_pressure = gravity;

/// A chamber with at most this many cells of gas keeps its pressure when bubbles are near it, as if it were one
/// of them.
inline constexpr int largest_chamber_in_froth = 256;

/// A pump stops moving plain air once its intake is down to this share of the open air's density.
inline constexpr float thinnest_pumped_air = 0.02F;

}  // namespace scree::gas
