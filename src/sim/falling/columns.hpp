#pragma once

#include <span>

#include "scree/base/workers.hpp"
#include "scree/sim/access.hpp"

namespace scree {

/// Makes every straight move, up or down. These never leave their column, so each column of chunks is one
/// job that is swept in order; the checkerboard would cut a falling block into stripes.
void sweep_columns(CellAccess& world, Workers& workers, std::span<Chunk* const> awake);

/// Lets a chunk's loose atoms fall and sink, bottom-up. `vacated` has the cells that atoms left in the row
/// under the chunk, and the result has those of its own top row.
Mask fall_in_chunk(CellAccess& world, Chunk& chunk, Mask vacated);

/// Sorts a chunk's gases by density, top-down.
void rise_in_chunk(CellAccess& world, Chunk& chunk);

}  // namespace scree
