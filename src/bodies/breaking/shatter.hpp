#pragma once

#include "scree/world/world.hpp"

namespace scree {

/// Breaks what the last tick's blows had the energy to, and lets what struck go on with the rest. The new
/// bodies have yet to be rasterized.
void shatter(World& world);

}  // namespace scree
