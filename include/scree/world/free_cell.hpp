#pragma once

#include <optional>

#include "scree/world/world.hpp"

namespace scree {

/// The nearest empty cell that an atom at `start` can reach without crossing a solid, other than one that
/// has closed over it. The search widens with the ticks that the atom has `waited`.
std::optional<Point> find_free_cell(const World& world, Point start, int waited);

}  // namespace scree
