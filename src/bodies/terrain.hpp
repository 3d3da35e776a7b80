#pragma once

#include <map>

#include "bodies/ground.hpp"
#include "bodies/units.hpp"

namespace scree {

/// The colliders of the terrain: one-sided edges around the solids and the grounded grains, holes included.
class Terrain {
public:
    Terrain(b2World& box_world, const Grid& grid);

    b2Body& anchor() const { return *anchor_; }
    void update(Point chunk, const Ground::Layers& layers);
    /// Drops the colliders of each chunk for which `is_needed` is false.
    template <class Predicate>
    void prune(Predicate is_needed) {
        std::erase_if(patches_, [&](auto& entry) {
            if (is_needed(Point{entry.first.first, entry.first.second})) return false;
            box_world_.DestroyBody(entry.second.body);
            return true;
        });
    }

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

    static void outline(b2Body& body, Layer& layer, const MaskSquare& mask, float friction);

    b2World& box_world_;
    b2Body* anchor_;
    std::map<std::pair<int, int>, Patch> patches_;
};

}  // namespace scree
