#pragma once

// Rubble is a crumb of solid that has flown and landed. It is terrain, so the rules for grains do not move it.

#include "scree/bodies/access.hpp"

namespace scree {

/// Turns rubble back into particles where it has nothing under it, among the cells that this tick changed.
/// Otherwise what has landed on a body would hang in the air when the body moved or broke.
void drop_unsupported_rubble(BodyAccess& world);

}  // namespace scree
