#pragma once

#include "scree/world/world.hpp"

namespace scree {

/// Steers what the player carries to its place over their head.
void hold_up_carried(World& world);

}  // namespace scree
