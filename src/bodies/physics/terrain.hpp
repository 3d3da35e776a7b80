#pragma once

#include <map>

#include "bodies/grid/ground.hpp"
#include "bodies/physics/terrain_edges.hpp"
#include "bodies/physics/units.hpp"

namespace scree {

/// The colliders of the terrain: one-sided edges around the solids and the grounded grains, holes included.
class Terrain {
public:
    Terrain(b2World& box_world, const Grid& grid);

    /// Whether a fixture is an edge of a heap of grains.
    static bool is_heap(const b2Fixture& fixture);

    b2Body& body() const { return *body_; }
    /// Brings the colliders of these chunks up to date. Speckled terrain may wait for a few ticks, except in
    /// the `urgent` chunks, which must be sorted `by_column`.
    void update(std::vector<Point> chunks, std::span<const Point> urgent, std::int64_t tick, Ground& ground,
                Workers& workers);
    /// The chunks whose colliders are out of date.
    std::span<const Point> waiting() const { return waiting_; }

private:
    /// Solids and grains are outlined apart, so that sand pouring onto a floor leaves the floor's edges alone.
    struct Layer {
        MaskSquare mask{};
        TerrainOutline outline;
    };

    /// Box2D goes through all of a body's contacts to add one, and all of its fixtures to remove one. So the
    /// edges that start in each square of this many cells have a static body of their own.
    static constexpr int square_size = 16;
    static constexpr std::size_t squares_across = chunk_size / square_size + 1;

    struct Patch {
        Point origin;
        std::array<std::array<b2Body*, squares_across>, squares_across> bodies{};
        Layer solids;
        Layer grains;
    };

    b2Fixture* add_edge(Patch& patch, const TerrainEdge& edge, const GroundSurface& surface);

    b2World& box_world_;
    b2Body* body_;
    std::map<std::pair<int, int>, Patch> patches_;
    std::vector<Point> waiting_;
};

/// The chunks that a body could touch in the next step.
Rect chunks_in_reach(const Matter& matter, const Body& body);

}  // namespace scree
