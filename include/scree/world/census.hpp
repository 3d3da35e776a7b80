#pragma once

#include <array>
#include <cstdint>

#include "scree/world/world.hpp"

namespace scree {

/// How many atoms there are of each material, by id, in the grid, in flight and in bodies. Empty counts as
/// none.
std::array<std::int64_t, 256> count_atoms(const World& world);

}  // namespace scree
