#pragma once

// Searches for an empty cell in which to put an atom that has landed or been displaced.

#include <optional>

#include "scree/world/body_finder.hpp"
#include "scree/world/matter.hpp"

namespace scree {

/// Finds an empty cell close to `start`, or else the first one straight above it. The path crosses no solid,
/// except that it may leave one that covers `start`.
std::optional<Point> find_free_cell(const Matter& matter, Point start);

/// Searches as `find_free_cell` does, but only within three cells.
std::optional<Point> find_free_cell_close_by(const Matter& matter, Point start);

/// A wider search, for atoms that have found no space. One finder serves a whole tick, and caps the cells that
/// its searches visit.
class FreeCellFinder {
public:
    FreeCellFinder(const Matter& matter, std::span<const Body> bodies) : matter_(matter), bodies_(bodies) {}

    /// Finds an empty cell for an atom at `start`. The search widens with the ticks that the atom has `waited`.
    std::optional<Point> find(Point start, int waited);

    bool is_spent() const { return cells_left_ <= 0; }

private:
    /// Searches straight up through bodies, because a heap of them is never watertight. It fails if the first
    /// empty cell is in a body's pocket, such as the inside of a boat.
    std::optional<Point> search_upward(Point start);
    std::optional<Point> climb(Point start, int most_cells, bool seeps);

    bool is_in_pocket(Point cell);

    const Matter& matter_;
    std::span<const Body> bodies_;
    std::optional<BodyFinder> finder_;
    int cells_left_ = 8000;
};

}  // namespace scree
