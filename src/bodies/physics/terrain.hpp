#pragma once

#include <map>

#include "bodies/grid/ground.hpp"
#include "bodies/physics/units.hpp"

namespace scree {

/// The colliders of the terrain: one-sided edges around the solids and the grounded grains, holes included.
class Terrain {
public:
    struct Surface {
        float friction = 0;
        float cut = 0;  ///< How far the outline may cut corners, in cells.
        /// The area of the smallest island that gets an outline, in cells.
        int smallest_island = 0;
        bool is_heap = false;
    };

    Terrain(b2World& box_world, const Grid& grid);

    /// Whether a fixture is an edge of a heap of grains.
    static bool is_heap(const b2Fixture& fixture);

    b2Body& body() const { return *body_; }
    void update(Point chunk, const Ground::Layers& layers);

private:
    using EdgeKey = std::array<int, 4>;

    /// Solids and grains are outlined apart, so that sand pouring onto a floor leaves the floor's edges alone.
    struct Layer {
        MaskSquare mask{};
        std::map<EdgeKey, b2Fixture*> edges;
    };

    struct Patch {
        b2Body* body = nullptr;
        Layer solids;
        Layer grains;
    };

    static void outline(b2Body& body, Layer& layer, const MaskSquare& mask, const Surface& surface);

    b2World& box_world_;
    b2Body* body_;
    std::map<std::pair<int, int>, Patch> patches_;
};

/// The chunks that a body could touch in the next step.
Rect chunks_in_reach(const Matter& matter, const Body& body);

}  // namespace scree
