#pragma once

// Rubble is a crumb of solid that has flown and landed. The cell rules take it for terrain, so it is moved
// here.

#include "scree/bodies/access.hpp"

namespace scree {

/// Lets the awake rubble fall and slide as grains do. Otherwise it would pile up in spires, and what has landed
/// on a body would hang in the air when that moved away.
void settle_rubble(BodyAccess& world, std::span<Chunk* const> awake);

}  // namespace scree
