#pragma once

#include "scree/world/chunk.hpp"
#include "scree/world/material_table.hpp"

namespace scree {

/// The atoms of a row that the cell rules might do something with. Most atoms are neither.
struct Candidates {
    Mask acting = 0;
    Mask moving = 0;
};

Candidates find_candidates(const Bands& bands, const Cells& left, const Chunk& chunk, const Cells& right,
                           int y);

}  // namespace scree
