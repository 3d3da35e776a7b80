#pragma once

// The flood fill for regions of cells. The fluids have a second one, in sim/fluid/spans.hpp, which takes 64
// cells at a time.

#include <span>
#include <vector>

#include "scree/base/coords.hpp"

namespace scree {

/// Finds the region that can be reached from `start` by steps of the given `offsets`, breadth first.
///
/// `claim` is asked about each cell that a step leads to. It returns true if the cell belongs to the region and
/// has not been claimed before, and it must remember that itself, such as by changing the cell. The caller has
/// claimed `start`. Returns the region's cells in the order in which they were claimed.
std::vector<Point> flood_fill(Point start, std::span<const Point> offsets, auto claim) {
    std::vector<Point> region{start};
    for (std::size_t next = 0; next < region.size(); ++next)
        for (const Point offset : offsets)
            if (const Point cell = region[next] + offset; claim(cell)) region.push_back(cell);
    return region;
}

}  // namespace scree
