#pragma once

#include "scree/base/raster.hpp"
#include "scree/world/atom.hpp"

namespace scree {

// Temperatures are most of a code. They vary smoothly within a material, so a code stores each as its
// difference from what its neighbors predict, which compresses to about three fifths of the size. Nothing is
// lost.

/// Replaces each atom's heat with that difference.
void encode_heat(Raster<Atom>& atoms);
void decode_heat(Raster<Atom>& atoms);

}  // namespace scree
