#pragma once

// The atoms of an open door wait outside the grid, so that everything passes through the doorway.

#include <algorithm>
#include <tuple>
#include <vector>

#include "scree/world/chunk.hpp"

namespace scree {

/// The atoms of the terrain's open doors, sorted by `door_order`. A body keeps its own in its bitmap.
using OpenDoors = std::vector<PlacedAtom>;

/// Sort key that keeps the doors of one chunk next to each other.
constexpr auto door_order(const PlacedAtom& door) {
    return std::tuple(chunk_of(door.cell).x, chunk_of(door.cell).y, door.cell.y, door.cell.x);
}

/// Returns null if no door is open at that cell.
inline const PlacedAtom* find_door(const OpenDoors& doors, Point cell) {
    const auto found = std::ranges::lower_bound(doors, door_order({cell}), {}, door_order);
    return found != doors.end() && found->cell == cell ? &*found : nullptr;
}

}  // namespace scree
