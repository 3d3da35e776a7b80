#pragma once

// The marks that damage leaves on atoms. They change only an atom's color.

#include "scree/world/materials/material_table.hpp"

namespace scree {

/// Returns a solid atom with its color moved toward that of soot, by a share from 0 to 1. However often that is
/// done, a little of the atom's own color is left.
Atom blackened(Atom atom, const Material& material, float share);

/// Returns what is left of an atom that a blast or a burst has broken. Rubble keeps the color of what it was.
Atom shattered(const Atom& atom, const MaterialTable& materials, Random& random);

}  // namespace scree
