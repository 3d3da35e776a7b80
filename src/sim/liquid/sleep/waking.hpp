#pragma once

#include "sim/liquid/grid/pools.hpp"

namespace scree::liquid {

/// What has disturbed the liquid in this tick.
struct Disturbances {
    std::vector<Point> changed;     ///< chunks whose sleeping liquid wakes; sorted by column
    std::vector<Point> convecting;  ///< cells of liquid that is lighter below, by its heat or its material

    bool has_changed(Point chunk) const {
        return std::ranges::binary_search(changed, by_column(chunk), {}, by_column);
    }
};

/// Chooses the tiles whose liquid this tick looks at: what is awake or has been disturbed, what its pressure
/// reaches, what is due to be levelled, and what presses on a body whose load is wanted.
Disturbances gather_liquid(FluidAccess& world, std::span<Chunk* const> awake, Tiles& tiles, Workers& workers);

/// A hash of a tile's sleeping liquid and of the walls that hold it. Fish and sinking grains count as liquid,
/// so they can move about in a pool that sleeps.
std::uint64_t signature_of(Tiles& tiles, const Tile& tile);

}  // namespace scree::liquid
