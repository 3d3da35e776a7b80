#pragma once

#include "sim/liquid/advection/scratch_buffer.hpp"
#include "sim/liquid/bodies/coupling.hpp"

namespace scree::liquid {

// A body that is awake goes through the advection as weightless ghost atoms, so that liquid and body make way
// for each other at any speed. The ghosts end close to the body's new cells, but not exactly in them.

/// A body as it was when it was lifted.
struct Ghost {
    std::size_t body = 0;
    Placement placement;
    Rect footprint;
    Twist motion;
    Vec2 center;
};

/// The awake bodies that are within reach of moving liquid.
std::vector<Ghost> find_ghosts(const FluidAccess& world, std::span<const CoupledBody> coupled,
                               const ScratchBuffer& buffer);

/// Turns their cells in the buffer from walls into ghost atoms.
void add_ghosts(const FluidAccess& world, std::span<const Ghost> ghosts, ScratchBuffer& buffer);

/// Makes walls of the cells that the bodies now cover. An atom that is under a body, or that has passed through
/// a part of one, becomes a leftover at the last free cell of its path as the body saw it. So a vessel keeps
/// what is in it. The pages' `filled` masks must be up to date.
void redraw_bodies(const FluidAccess& world, const Pools& pools, std::span<const Ghost> ghosts,
                   ScratchBuffer& buffer, Leftovers& leftovers, Workers& workers);

}  // namespace scree::liquid
