#pragma once

#include <cstddef>

#include "scree/world/air.hpp"

namespace scree::gas {

// The numbers that set how sealed air behaves. Lengths are in cells, and times in ticks.

// Pockets.
/// Sealed air of up to this many cells is a bubble, which the liquid carries along.
inline constexpr int largest_bubble = 12;
/// Sealed air of more cells than this is as soft as the sky, and counts as the sky.
inline constexpr int largest_pocket = 250'000;
/// The cells by which a pocket that keeps its size yields to a unit of pressure. It makes its pressure unique.
inline constexpr float compliance = 1e-6F;
/// How far from a chamber a bubble can be, if it has left it or will join it within a tick.
inline constexpr int reach_of_bubbles = 12;
/// Fewer pockets than this are not worth a second thread.
inline constexpr std::size_t pockets_worth_sharing = 8;

// Chambers.
/// Sealed air is looked for this often around heat and new gas.
inline constexpr int ticks_between_air_looks = 8;
/// Cells. A smaller pocket keeps its size, unless a blast or a pump fills it.
inline constexpr int smallest_chamber = 24;
/// A chamber that differs from the open air by less than this is forgotten.
inline constexpr float least_pressure = 0.002F * atmosphere;
/// A new pocket under liquid starts at the pressure around it, up to this. More would be a blow, and not depth.
inline constexpr float deepest_start = 2 * atmosphere;
/// Cells by which a chamber's true size may differ from what shows, for each cell of its walls that moves.
inline constexpr float lag_per_face = 1;
/// A speck of vapor may lift a wide piston by most of a cell before anything shows.
inline constexpr float lag_of_trapped_vapor = 48;
/// A neck is no wider than this, and no farther from the gas. The space behind it must be this many times its
/// width to become a chamber, and the last figure to stay one.
inline constexpr int widest_vent = 20;
inline constexpr int farthest_neck = 96;
inline constexpr int shallowest_vessel = 16;
inline constexpr int shallowest_leak = 8;
inline constexpr int most_vent_searches = 3;
/// Leaking chambers that touch, and differ by more than this, stay apart if there is a neck between them.
inline constexpr float most_evened_pressure = 0.5F * atmosphere;
/// The share of the way to its walls' temperature that gas goes in a tick: for each unit of their conductance
/// over its volume, and at least and at most. It stops this many degrees short.
inline constexpr double warming_rate = 1.2e-4;
inline constexpr float slowest_warming = 0.01F;
inline constexpr float fastest_warming = 0.2F;
inline constexpr float least_warming = 0.25F;
/// Each cell counts for this much conductance at the weather's temperature, so insulated gas comes back to
/// that.
inline constexpr double pull_of_air = 0.5;
/// Cells of gas that an atom of a fuel that is no gas gives off, beside its `expansion`.
inline constexpr float gas_per_atom_burnt = 3;
/// Cells of air that it uses up. A fire dies with less than this share of a chamber's volume left.
inline constexpr float air_per_atom_burnt = 6;
inline constexpr float least_oxygen = 0.3F;
/// For so long its fuel cannot catch again.
inline constexpr int smothered_ticks = 12;
/// A change of this much in a chamber's pressure, one cell of water, wakes the liquid that it touches.
inline constexpr float waking_pressure = gravity;

/// A chamber with up to this many cells of gas that has bubbles near it counts as part of their froth.
inline constexpr int largest_chamber_in_froth = 256;

/// A pump stops moving plain air once its intake is down to this share of the open air's density.
inline constexpr float thinnest_pumped_air = 0.02F;

}  // namespace scree::gas
