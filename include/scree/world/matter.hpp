#pragma once

// The atoms in a world's cells, and the questions that need only those.

#include <memory>

#include "scree/world/clock.hpp"
#include "scree/world/grid.hpp"
#include "scree/world/materials/material_table.hpp"

namespace scree {

/// The grid, with the table that gives its material ids their meaning.
struct Matter {
    std::shared_ptr<const MaterialTable> materials;
    Grid grid;

    /// Whether a cell holds terrain, which is any solid that is not a part of a body.
    bool is_terrain(Point cell) const {
        return materials->bands().solids.contains(grid.material(cell)) && !grid.is_owned(cell);
    }
    /// Whether a cell holds terrain that flew there as a particle.
    bool is_rubble(Point cell) const { return is_terrain(cell) && grid.heading(cell) == landed_as_rubble; }
    /// Whether a cell holds something that neither flows nor gives way as grains do: fixed matter other than
    /// rubble.
    bool is_firm(Point cell) const {
        return materials->bands().is_fixed(grid.material(cell)) && !is_rubble(cell);
    }
    /// Whether a cell holds terrain, or anything else that never gives way and is not a part of a body.
    bool is_barrier(Point cell) const {
        return materials->bands().is_fixed(grid.material(cell)) && !grid.is_owned(cell);
    }
    /// Whether a cell is on a bed of resting grains that is deep enough to hold terrain up.
    bool stands_on_grains(Point cell) const;

    /// Whether a selected area includes a cell. An area at the world's edge includes what overhangs that edge.
    bool reaches_into(Point cell, Rect area) const { return area.contains(grid.bounds().clamp(cell)); }
};

/// The part of a world that every phase of a tick is given: it may change the atoms, and read the clock. A
/// phase that needs more takes a struct that derives from this one; see sim/access.hpp and bodies/access.hpp.
struct CellAccess {
    CellAccess(Matter& atoms, const Clock& time) : matter(atoms), clock(time) {}

    Matter& matter;
    const Clock& clock;

    // These are short ways to the two parts of `matter`.
    const std::shared_ptr<const MaterialTable>& materials = matter.materials;
    Grid& grid = matter.grid;
};

}  // namespace scree
