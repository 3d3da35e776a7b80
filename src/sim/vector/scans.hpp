#pragma once

#include "scree/world/cells.hpp"

namespace scree {

// Vector routines for code that is not itself compiled for each target.

/// The cells of a row whose material's id is at least this.
Mask materials_from(const Cells& cells, int y, MaterialId first);

/// Of a plane, with `shift` added to each, which wraps round.
std::uint8_t largest_byte(const Cells& cells, int plane, std::uint8_t shift);

}  // namespace scree
