#pragma once

// Voronoi fracture of the cells that a blow has cracked.

#include <span>
#include <vector>

#include "bodies/editing/making.hpp"

namespace scree {

/// Divides cracked cells into shards, and into one-cell crumbs along the cracks. The first cell is where the
/// blow struck. Shards there have about `shard_cells` cells, and are longer farther out. The fragments have no
/// velocity yet.
std::vector<Fragment> crack(std::span<const Point> cells, float shard_cells, Random& random);

}  // namespace scree
