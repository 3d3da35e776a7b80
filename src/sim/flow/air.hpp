#pragma once

#include "sim/flow/tiles.hpp"

namespace scree::flow {

/// Air that does not reach the sky. Liquid can change its shape, but not its size.
struct Pocket {
    Rect box;
    int cells = 0;
};

/// Labels the air that touches the liquid of the wet tiles. The result is by id, so its first entry is the
/// sky's.
std::vector<Pocket> find_pockets(const World& world, Tiles& tiles);

}  // namespace scree::flow
