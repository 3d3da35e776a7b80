#include "bodies/physics/terrain_edges.hpp"

#include "bodies/tuning.hpp"
#include "scree/geometry/shapes.hpp"

namespace scree {
namespace {

using namespace tuning::shapes;

Contour with_level_edges_cut(const Contour& loop) {
    Contour cut;
    for (std::size_t i = 0; i < loop.size(); ++i) {
        const Point from = loop[i];
        const Point to = loop[(i + 1) % loop.size()];
        if (from != to) cut.push_back(from);
        for (int x = (from.x / level_edge_length + 1) * level_edge_length; from.y == to.y && x < to.x;
             x += level_edge_length)
            cut.push_back({x, from.y});
    }
    return cut;
}

bool is_too_small(const Contour& loop, const GroundSurface& surface) {
    const int area = doubled_area(loop) / 2;
    if (area < 0) return -area < smallest_hole;
    // A small loop at the chunk's edge is kept, because it may be the tip of something larger.
    const Rect inner{1, 1, chunk_size, chunk_size};
    return area < surface.smallest_island &&
           std::ranges::all_of(loop, [&](Point corner) { return inner.contains(corner); });
}

/// Stops once there are more than `most` edges.
std::vector<TerrainEdge> edges_around(const Bitmap& bitmap, const GroundSurface& surface, std::size_t most) {
    std::vector<TerrainEdge> edges;
    for (const Contour& exact : outlines(bitmap)) {
        if (edges.size() > most) break;
        if (is_too_small(exact, surface)) continue;
        const Contour loop = with_level_edges_cut(simplified(exact, {surface.cut, ground_fill}));
        const auto corner = [&](std::size_t i) { return loop[i % loop.size()]; };
        for (std::size_t i = 0; i < loop.size(); ++i)
            edges.push_back({{corner(i), corner(i + 1), corner(i + 2), corner(i + 3)}});
    }
    return edges;
}

}  // namespace

TerrainOutline outline_terrain(const MaskSquare& cells, const GroundSurface& surface) {
    Bitmap bitmap({chunk_size, chunk_size});
    for (int y = 0; y < chunk_size; ++y) for_each_bit(cells[y], [&](int x) { bitmap[{x, y}] = 1; });
    std::vector<TerrainEdge> edges = edges_around(bitmap, surface, most_edges);
    const bool is_speckled = edges.size() > most_edges;
    for (int radius = 1; edges.size() > most_edges && radius <= widest_closing; radius *= 2)
        edges = edges_around(with_gaps_closed(bitmap, radius), surface,
                             radius < widest_closing ? most_edges : SIZE_MAX);
    std::ranges::stable_sort(edges, {}, &TerrainEdge::ends);
    edges.erase(std::ranges::unique(edges, {}, &TerrainEdge::ends).begin(), edges.end());
    return {std::move(edges), is_speckled};
}

}  // namespace scree
