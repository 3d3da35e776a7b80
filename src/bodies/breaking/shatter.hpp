#pragma once

#include "scree/bodies/access.hpp"

namespace scree {

/// Breaks what the last tick's blows had the energy to, and lets what struck go on with the rest. The new
/// bodies have yet to be rasterized.
void shatter(BodyAccess& world);

}  // namespace scree
