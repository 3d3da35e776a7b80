#pragma once

#include <array>
#include <vector>

#include "scree/world/chunk.hpp"

class b2Fixture;

namespace scree {

/// What the colliders of one kind of ground are like.
struct GroundSurface {
    float friction = 0;
    float cut = 0;  ///< How far the outline may cut corners, in cells.
    /// The area of the smallest island that gets an outline, in cells.
    int smallest_island = 0;
    bool is_heap = false;
};

/// One edge of an outline, in cells from its chunk's corner.
struct TerrainEdge {
    /// The corner before the edge, its two ends, and the corner after it.
    std::array<Point, 4> corners;
    b2Fixture* fixture = nullptr;

    std::array<int, 4> ends() const { return {corners[1].x, corners[1].y, corners[2].x, corners[2].y}; }
};

struct TerrainOutline {
    std::vector<TerrainEdge> edges;  ///< sorted by their ends
    /// Whether gaps had to be closed to limit the contacts, as cover.hpp explains for bodies.
    bool is_speckled = false;
};

/// Returns the simplified outline of some cells of a chunk. Its edges have no fixtures yet.
TerrainOutline outline_terrain(const MaskSquare& cells, const GroundSurface& surface);

}  // namespace scree
