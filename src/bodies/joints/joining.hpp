#pragma once

#include "scree/bodies/access.hpp"

namespace scree {

/// Removes each joint whose load exceeds its breaking load, and each joint, grip or carried load whose anchor
/// atom is gone.
void drop_broken_anchors(BodyAccess& world);

}  // namespace scree
