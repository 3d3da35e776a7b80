#pragma once

#include "sim/liquid/advection/scratch_buffer.hpp"
#include "sim/liquid/bodies/coupling.hpp"

namespace scree::liquid {

// The steps of advection, in order. Each has a file.

/// The grid-to-particle transfer. Gives the atoms of the pools that move their new velocities, and the buffer
/// the velocities of their cells.
void transfer_to_atoms(Matter& matter, const MacGrid& grid, const Flow& flow,
                       std::span<const CoupledBody> bodies, ScratchBuffer& buffer, Workers& workers);

/// Works out what passes each vertical side of a page's cells.
void find_fluxes(Page& page);

/// Shears each row of a strip by its fluxes, and stacks each column. This fills in the strip's part of the map.
Leftovers shear_and_stack(ScratchBuffer& buffer, std::span<Page* const> strip, const FluidAccess& world);

/// Finds cells for the leftover atoms, and atoms for the holes. Returns the atoms for which there is no room.
std::vector<Leftovers::Atom> settle_leftovers(ScratchBuffer& buffer, Leftovers leftovers, Random random);

/// Fills in which cells of a page get an atom.
void find_filled(const ScratchBuffer& buffer, Page& page);

/// Surface tension: an atom that sticks out of a surface steps into a hollow beside it.
void smooth_surface(ScratchBuffer& buffer, Page& page, int way);

/// Gas and falling matter that lie where liquid comes to are sent to the nearest empty cell, if one is close
/// by.
void evict_nearby(const FluidAccess& world, ScratchBuffer& buffer, Page& page);

/// Once the atoms have moved, tension between liquids: an atom that sticks out into another steps back to its
/// own.
void smooth_interfaces(FluidAccess& world, const Page& page);

}  // namespace scree::liquid
