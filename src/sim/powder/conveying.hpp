#pragma once

// The transport of grains by conveyors.

#include <optional>
#include <span>

#include "scree/sim/access.hpp"

namespace scree {

/// Whether a belt carries this atom as a grain: it is a powder at rest, or rubble.
inline bool is_resting_grain(const Atom& atom, bool is_in_body, const Bands& bands) {
    if (bands.solids.contains(atom.material)) return !is_in_body && atom.heading == landed_as_rubble;
    return bands.is_loose(atom.material) && !bands.is_liquid(atom.material) && atom.fall <= fall::resting &&
           atom.heading != held_by_magnet;
}

/// Whether a grain on a conveyor can change places with this atom.
inline bool yields_to_belt(const Atom& atom, const Bands& bands) {
    return bands.is_airy(atom.material) || bands.is_liquid(atom.material);
}

/// Returns the step that the grain on a conveyor's atom takes next: along the belt, or up one of its stair
/// steps. Returns nothing if there is no grain, or if its way is blocked. `atom_at` gives the atom at an offset
/// from the conveyor's, and `is_in_body` says whether a body owns it.
std::optional<Point> belt_step(const MaterialTable& materials, auto atom_at, auto is_in_body) {
    const Bands& bands = materials.bands();
    const auto is_grain = [&](Point at) { return is_resting_grain(atom_at(at), is_in_body(at), bands); };
    if (!is_grain(above)) return std::nullopt;
    const MaterialId belt = atom_at(here).material;
    const Point ahead{belt_direction(materials[belt].behavior), 0};
    const bool has_headroom = !bands.is_fixed(atom_at(above * 2).material) || is_grain(above * 2);
    const bool climbs = atom_at(above + ahead).material == belt && has_headroom;
    const Point step = climbs ? ahead + above : ahead;
    return yields_to_belt(atom_at(above + step), bands) ? std::optional(step) : std::nullopt;
}

/// Moves the heaps on conveyors by one cell, in those ticks in which their belts have covered another cell.
/// `fronts` are the conveyors' cells under the leading columns. A heap moves column by column from its front,
/// on one thread, because the cell rules would pull it apart at the borders of chunks.
void convey_grains(PowderAccess& world, std::span<const Point> fronts);

}  // namespace scree
