#pragma once

// The flow of powder through necks, which are narrow openings such as the waist of an hourglass.

#include <span>

#include "scree/sim/access.hpp"

namespace scree {

/// Limits the speed of grains in crowded necks, by Beverloo's law. The grains arch over the opening and fall
/// freely only from that arch, so their speed is proportional to sqrt(gravity * width), whatever lies on top.
/// `lips` are the falling grains that have a wall on their left.
void throttle_necks(PowderAccess& world, std::span<const Point> lips);

}  // namespace scree
