#pragma once

// The wake phase, which decides from the last tick's changes which cells this tick examines.

#include <vector>

#include "scree/base/workers.hpp"
#include "scree/sim/access.hpp"

namespace scree {

/// A change wakes the cells this far to each side, and one row up and down. A rule that looks farther
/// for something to do must keep its own cell awake.
inline constexpr int wake_radius = 3;

/// Turns the last tick's dirty cells, and those near them, into this tick's awake cells. Replaces `awake` with
/// the chunks that have work, sorted by column and then by row, and makes sure that their neighbors are
/// allocated.
void wake_chunks(CellAccess& world, Workers& workers, std::vector<Chunk*>& awake);

/// Works out a chunk's awake cells and rows, from what is dirty in it and around it.
void wake_chunk(const Grid& grid, Chunk& chunk);

/// Allocates the neighbors of `chunks`. Most of the cost is the operating system clearing pages, so it is done
/// in parallel.
void claim_neighbors(Grid& grid, Workers& workers, std::span<Chunk* const> chunks);

}  // namespace scree
