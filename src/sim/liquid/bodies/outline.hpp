#pragma once

#include "sim/liquid/grid/pools.hpp"

namespace scree::liquid {

/// One side of a cell of a body, with no more of the body beyond it.
struct OutlineFace {
    enum class Meets : std::uint8_t { Air, Liquid, Wall };

    Point cell;
    Side side = up;
    Meets meets = Meets::Air;
    /// The MAC cell whose liquid presses on it, or 0. No contact is watertight, so a face against a wall has
    /// the MAC cell of the nearest open face along the outline. Wood would otherwise stick to the bed of a
    /// lake.
    int mac = 0;
    AirId air = sky;

    Point beyond() const { return cell + four_neighbors[side]; }
};

/// The faces of a body that the fluids can press on, in order along each loop of its outline. Liquid does not
/// seep round a piston.
std::vector<OutlineFace> trace_outline(const Body& body, bool is_piston, const Tiles& tiles,
                                       const MacGrid& grid, const Pools& pools);

}  // namespace scree::liquid
