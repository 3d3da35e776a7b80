#pragma once

#include <array>
#include <cstdint>

#include "scree/world/world.hpp"

namespace scree {

/// How many atoms there are of each material, by id, in the grid, in flight and in bodies. Empty counts as
/// none.
std::array<std::int64_t, 256> count_atoms(const World& world);

/// The names of the materials that atoms are of, or that they copy or would set as.
std::vector<std::string> materials_in(const World& world);

/// Adds those materials of one atom to a set.
void note_materials(const Atom& atom, MaterialSet& held);
std::vector<std::string> names_of(const MaterialSet& held, const MaterialTable& materials);

}  // namespace scree
