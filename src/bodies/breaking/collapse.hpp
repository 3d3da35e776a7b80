#pragma once

// The search for terrain that has lost its support and should fall.

#include <vector>

#include "scree/bodies/access.hpp"

namespace scree {

/// Finds the pieces of terrain that the cuts have left unsupported. A piece is held if it touches the world's
/// edge or something indestructible, stands on a bed of grains, or is too large to search. Where nothing was
/// held to begin with, as with a platform that was painted in mid-air, the largest piece stays.
void free_cut_terrain(BodyAccess& world);

}  // namespace scree
