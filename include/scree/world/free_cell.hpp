#pragma once

#include <optional>

#include "scree/world/body_finder.hpp"
#include "scree/world/matter.hpp"

namespace scree {

/// An empty cell that an atom at `start` can reach without crossing a solid, other than one that has closed
/// over it: one close by, or else the first straight up.
std::optional<Point> find_free_cell(const Matter& matter, Point start);

/// The same, but only within three cells.
std::optional<Point> find_free_cell_close_by(const Matter& matter, Point start);

/// Searches farther, for the atoms that have found no space. One of these serves a tick, and caps its cost.
class FreeCellFinder {
public:
    FreeCellFinder(const Matter& matter, std::span<const Body> bodies) : matter_(matter), bodies_(bodies) {}

    /// The search widens with the ticks that the atom has `waited`.
    std::optional<Point> find(Point start, int waited);

    bool is_spent() const { return cells_left_ <= 0; }

private:
    /// The way out from under a heap of bodies, which is never watertight: straight up, but not into a hull.
    std::optional<Point> well_up(Point start);
    std::optional<Point> climb(Point start, int most_cells, bool seeps);

    bool is_in_pocket(Point cell);

    const Matter& matter_;
    std::span<const Body> bodies_;
    std::optional<BodyFinder> finder_;
    int cells_left_ = 8000;
};

}  // namespace scree
