#pragma once

#include "sim/flow/network.hpp"

namespace scree::flow {

/// Stills the liquid that no longer moves, and brings each calm pool a little nearer to its level. Pressure on
/// blocks cannot see the last cell or two, nor ever quite stop.
void level_calm_pools(World& world, Tiles& tiles, Network& network, Workers& workers);

}  // namespace scree::flow
