#pragma once

#include <span>
#include <vector>

#include "bodies/editing/making.hpp"

namespace scree {

/// Cuts cells that a blow has reached into shards, which are small near the first cell and longer farther out,
/// and into crumbs of one cell along the cracks. `shard_cells` is the size of the nearest. They get no
/// velocity.
std::vector<Fragment> crack(std::span<const Point> cells, float shard_cells, Random& random);

}  // namespace scree
