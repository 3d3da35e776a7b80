#pragma once

#include "bodies/grid/surface.hpp"
#include "bodies/joints/joints.hpp"

namespace scree {

/// For one tick, this gives contacts the speed of the conveyors' belts, in the terrain and in bodies. A running
/// belt keeps the bodies that it touches awake, as a driven joint does.
class Conveyors {
public:
    /// Wakes the sleeping bodies whose belt has just started.
    Conveyors(BodyAccess& world, const BoxBodies& boxes, const SurfaceCache& surfaces);

    void drive(b2Contact& contact) const;

private:
    /// The surface on one side of a contact. A belt that has stopped still grips.
    struct Face {
        bool is_belt = false;
        float speed = 0;
    };
    std::optional<Face> face_at(const b2Body& box, b2Vec2 point) const;

    BodyAccess& world_;
    std::vector<int> carriers_;  ///< The sorted ids of the bodies that have a conveyor.
};

}  // namespace scree
