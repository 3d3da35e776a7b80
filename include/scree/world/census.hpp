#pragma once

// Functions that count a world's atoms, and list the materials that it uses.

#include <array>
#include <cstdint>

#include "scree/world/world.hpp"

namespace scree {

/// How many atoms there are of each material, by id, in the grid, in flight and in bodies. Empty counts as
/// none.
std::array<std::int64_t, 256> count_atoms(const World& world);

/// Returns the names of the materials that the world's atoms are made of, would clone, or would freeze back
/// into.
std::vector<std::string> materials_in(const World& world);

/// Adds to `held` the material that an atom is made of, would clone, or would freeze back into.
void note_materials(const Atom& atom, MaterialSet& held);
std::vector<std::string> names_of(const MaterialSet& held, const MaterialTable& materials);

}  // namespace scree
