#pragma once

#include "scree/bodies/access.hpp"

namespace scree {

/// Removes each joint whose load exceeds its breaking load, and each joint, grip or carried load whose anchor
/// atom is gone. A gear goes with either of its axles, and a wire whose atom on a body is gone is cut.
void drop_broken_anchors(BodyAccess& world);

}  // namespace scree
