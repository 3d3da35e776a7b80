#pragma once

#include "scree/world/world.hpp"

namespace scree {

/// Sets off the blasts that are waiting.
void explode(World& world);

}  // namespace scree
