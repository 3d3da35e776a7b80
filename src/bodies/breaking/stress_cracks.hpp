#pragma once

// Cracks overloaded terrain and bodies. A crack removes one row of cells right through a member.

#include <vector>

#include "scree/bodies/access.hpp"
#include "scree/stress/stress.hpp"

namespace scree {

/// Cracks the terrain at the worst overloads. The cracks are added to the cuts.
void crack_terrain(BodyAccess& world, std::vector<Overload> overloads);

/// Cracks a body at the worst overloads, and replaces it with its pieces. Those have yet to be rasterized.
void crack_body(BodyAccess& world, int id, std::vector<Overload> overloads);

}  // namespace scree
