#pragma once

#include "sim/flow/network.hpp"

namespace scree::flow {

/// Turns droplets in mid-air, and what a body slaps out of a surface, into particles.
void launch_spray(World& world, Network& network);

}  // namespace scree::flow
