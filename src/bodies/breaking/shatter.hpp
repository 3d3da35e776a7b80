#pragma once

// Breaking of bodies and terrain by collisions.

#include "scree/bodies/access.hpp"

namespace scree {

/// Breaks whatever the blows have the energy to break, and lets each striker go on with the energy
/// that is left. Blows that a tick has no budget for wait for the next. The caller must rasterize the new
/// bodies.
void shatter(BodyAccess& world);

}  // namespace scree
