#pragma once

#include <map>

#include "bodies/physics/units.hpp"
#include "scree/bodies/access.hpp"

namespace scree {

/// Temporary prismatic joints that hold each body which fits a tube on the tube's axis, for one step. Colliders
/// are smoothed and have a skin, so with contacts alone a piston would rattle, leak, and catch on every port.
class PistonGuides {
public:
    PistonGuides(const BodyAccess& world, b2World& box_world, const std::map<int, b2Body*>& boxes,
                 b2Body& terrain);
    ~PistonGuides();
    PistonGuides(const PistonGuides&) = delete;
    PistonGuides& operator=(const PistonGuides&) = delete;

    /// Whether a guide stands in for this contact with the terrain.
    bool replaces(int body_id, const b2Contact& contact) const;

private:
    struct Guide {
        b2Joint* joint = nullptr;
        Point bore;
        bool has_clear_way = false;
    };

    b2World& box_world_;
    std::map<int, Guide> guides_;
};

}  // namespace scree
