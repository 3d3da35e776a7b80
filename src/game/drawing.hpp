#pragma once

#include "scree/game/command.hpp"

namespace scree {

/// Applies a draw. If `is_bound`, the world's challenge may refuse cells. Returns why a body could not be made,
/// or an empty string.
std::string paint(const Draw& draw, Author author, World& world, Bodies& bodies, Random random, bool is_bound);
void flood(const Fill& fill, World& world, Random random);

/// Records that an area was changed by drawing, so that sealed air does not take the change in its volume for
/// compression.
void note_redrawn(World& world, Rect area);

/// To be called before a tool empties a cell. In a strict world, terrain that is left with no support then
/// falls.
void note_erasure(World& world, Point cell);

void convert(const Convert& change, World& world, Bodies& bodies, Random random);

}  // namespace scree
