#pragma once

// The changes that temperature makes in one atom.

#include "scree/world/materials/material_table.hpp"

namespace scree {

/// The result of `change_state`. `Pending` means that the atom has passed a transition point but has not
/// changed yet, and must be tried again.
enum class Outcome : std::uint8_t { Stable, Pending, Changed };

/// Melts, boils, freezes, condenses or lights an atom whose temperature calls for it.
Outcome change_state(const MaterialTable& materials, Atom& atom, Random& random);

}  // namespace scree
