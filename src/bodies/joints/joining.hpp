#pragma once

#include "scree/bodies/access.hpp"

namespace scree {

/// Lets go wherever the atom that was held is gone, or a joint bears more than it was asked to.
void drop_broken_anchors(BodyAccess& world);

}  // namespace scree
