#pragma once

// Rubble is a crumb of solid that has flown and landed. It is terrain, so the rules for grains do not move it.

#include "scree/bodies/access.hpp"

namespace scree {

/// Turns rubble back into particles where it has nothing under it, among the awake cells.
/// Otherwise what has landed on a body or a heap would hang in the air when that moved away.
void drop_unsupported_rubble(BodyAccess& world, std::span<Chunk* const> awake);

}  // namespace scree
