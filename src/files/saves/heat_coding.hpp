#pragma once

#include "scree/base/raster.hpp"
#include "scree/world/atom.hpp"

namespace scree {

// Lossless predictive coding of temperatures, which make up most of a share code. They vary smoothly within a
// material, so each is stored as its difference from what its neighbors predict. That compresses to about three
// fifths of the size.

/// Replaces each atom's heat with its difference from the prediction.
void encode_heat(Raster<Atom>& atoms);
void decode_heat(Raster<Atom>& atoms);

}  // namespace scree
