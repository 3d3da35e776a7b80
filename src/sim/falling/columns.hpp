#pragma once

// The fall phase, which makes all the vertical moves of atoms.

#include <span>

#include "scree/base/workers.hpp"
#include "scree/sim/access.hpp"

namespace scree {

/// Makes every straight move, up or down. Such moves never leave their column, so each column of chunks is one
/// job, swept in order. The checkerboard schedule would cut a falling block into stripes.
void sweep_columns(CellAccess& world, Workers& workers, std::span<Chunk* const> awake);

/// Lets a chunk's loose atoms fall and sink, from the bottom row up. `vacated` marks the cells that atoms have
/// just left in the row under the chunk. Returns the same mask for the chunk's own top row.
Mask fall_in_chunk(CellAccess& world, Chunk& chunk, Mask vacated);

/// Swaps vertically adjacent gases that are out of order by density, from the top row down.
void rise_in_chunk(CellAccess& world, Chunk& chunk);

}  // namespace scree
