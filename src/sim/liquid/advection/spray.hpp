#pragma once

#include "sim/liquid/projection/flow.hpp"

namespace scree::liquid {

/// Turns droplets in mid-air, and what is slapped out of a surface, into particles. The droplets' pools no
/// longer move.
void launch_spray(FluidAccess& world, const MacGrid& grid, Pools& pools, const Flow& flow);

}  // namespace scree::liquid
