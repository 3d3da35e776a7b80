#pragma once

#include <span>

#include "scree/sim/access.hpp"

namespace scree {

/// Grains that fill a neck arch over it, and fall freely only from there. So their speed goes with the root of
/// its width, whatever lies on top: Beverloo's law. `lips` are falling grains with a wall on their left.
void throttle_necks(PowderAccess& world, std::span<const Point> lips);

}  // namespace scree
