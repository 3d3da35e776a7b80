#pragma once

// A volume constraint for liquid that is shut in between bodies and terrain.

#include "scree/bodies/access.hpp"

namespace scree {

/// Takes back the part of this tick's motion that would squeeze trapped liquid, or tear it.
///
/// The pressure solve leaves that liquid its volume, but Box2D then adds the impulses of joints and contacts,
/// which the solve learns of only in the next tick. So each volume is a constraint, solved as Box2D solves its
/// own: for the velocities, and separately for the positions. `starts` has each body's motion before the step.
void keep_trapped_volumes(BodyAccess& world, std::span<const Motion> starts);

}  // namespace scree
