#pragma once

// Two flood fills: one goes cell by cell, and the other by rows, for regions of millions of cells. The fluids
// have their own in sim/fluid/spans.hpp, which works on bit masks.

#include <span>
#include <vector>

#include "scree/base/coords.hpp"

namespace scree {

/// Finds the region that can be reached from `start` by steps of the given `offsets`, breadth first.
///
/// `claim` is asked about each cell that a step leads to. It returns true if the cell belongs to the region and
/// has not been claimed before, and it must remember that itself, such as by changing the cell. The caller has
/// claimed `start`. The region's cells are appended to `cells` in the order in which they were claimed.
void flood_fill(Point start, std::span<const Point> offsets, std::vector<Point>& cells, auto claim) {
    cells.push_back(start);
    for (std::size_t next = cells.size() - 1; next < cells.size(); ++next)
        for (const Point offset : offsets)
            if (const Point cell = cells[next] + offset; claim(cell)) cells.push_back(cell);
}

/// The same, which returns the region's cells.
std::vector<Point> flood_fill(Point start, std::span<const Point> offsets, auto claim) {
    std::vector<Point> region;
    flood_fill(start, offsets, region, claim);
    return region;
}

/// Fills the region around `start` that is joined by the sides of its cells, one run of a row at a time.
///
/// `find(cell, end, is_open)` returns the x of the first cell from `cell` on that is open (or that is not, if
/// `is_open` is false), or `end` if there is none before that. `fill(first, end)` fills a run, after which its
/// cells must no longer be open.
void scanline_fill(Point start, Rect bounds, auto find, auto fill) {
    const auto is_open = [&](Point cell) { return find(cell, cell.x + 1, true) == cell.x; };
    for (std::vector<Point> pending{start}; !pending.empty();) {
        Point first = pending.back();
        pending.pop_back();
        if (!is_open(first)) continue;
        while (first.x > bounds.left && is_open({first.x - 1, first.y})) --first.x;
        const int end = find(first, bounds.right, false);
        fill(first, end);
        for (const int y : {first.y - 1, first.y + 1}) {
            if (y < bounds.top || y == bounds.bottom) continue;
            for (int x = first.x; (x = find(Point{x, y}, end, true)) < end; x = find(Point{x, y}, end, false))
                pending.push_back({x, y});
        }
    }
}

}  // namespace scree
