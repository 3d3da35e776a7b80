#pragma once

#include <functional>
#include "sim/liquid/grid/blocks.hpp"

namespace scree::liquid {

/// What levelling has done to one pool.
struct Levelling {
    int moves = 0;
    int unevenness = 0;  ///< in cells, of its most uneven surface
};

/// Moves some atoms from the highest places of each surface to the lowest. `cells` has the liquid to level, by
/// the index of each wet tile. The chunks that change are added to `touched`, and `result_for` gives the result
/// of the pool that has a cell.
void level_surfaces(FluidAccess& world, Tiles& tiles, std::vector<MaskSquare> cells,
                    std::vector<Point>& touched, const std::function<Levelling&(Point)>& result_for);

}  // namespace scree::liquid
