#pragma once

#include "scree/world/cells.hpp"
#include "scree/world/materials/material.hpp"

namespace scree {

// Vector routines for code that is not itself compiled for each target.

/// Returns the cells of row `y` whose material id is at least `first`.
Mask materials_from(const Cells& cells, int y, MaterialId first);

/// Returns the cells of row `y` whose material is in a set.
Mask materials_among(const Cells& cells, int y, const MaterialSet& set);

/// Returns the largest byte of a plane, after adding `shift` to each byte modulo 256.
std::uint8_t largest_byte(const Cells& cells, int plane, std::uint8_t shift);

}  // namespace scree
