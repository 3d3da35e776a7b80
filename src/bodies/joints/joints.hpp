#pragma once

#include <map>

#include "bodies/joints/gears.hpp"
#include "bodies/physics/units.hpp"
#include "scree/bodies/access.hpp"

namespace scree {

/// A map from the id of each `Body` to its Box2D body.
using BoxBodies = std::map<int, b2Body*>;

/// The Box2D joints that mirror a world's joints and its grips.
class Joints {
public:
    Joints(BodyAccess& world, b2World& box_world, const BoxBodies& boxes, b2Body& ground)
        : world_(world), box_world_(box_world), boxes_(boxes), ground_(ground) {}

    /// Destroys the Box2D joints that no longer match the world. Call it before destroying bodies, because
    /// Box2D would destroy their joints too and leave dangling pointers here.
    void drop_outdated();
    /// Creates the missing Box2D joints, and drives all joints. `substeps` is how many Box2D took in its last
    /// tick.
    void add_new(int substeps);
    /// Updates the constraints of the gears for the bodies' present poses. Call it before each substep.
    void align_gears() const;
    void store_impulses(int substeps) const;
    b2Joint& box_joint_of(const Joint& joint) const { return *links_.at(joint.id).joint; }

    /// Returns the largest load that any awake jointed body must hold, in multiples of its own mass.
    float greatest_load() const;

private:
    struct Link {
        b2Joint* joint = nullptr;
        std::pair<int, int> bodies;
    };

    b2Body& box_of(const Anchor& anchor) const;
    b2Vec2 point_of(const Anchor& anchor) const;
    b2Joint& create(const Joint& joint, float share_of_tick);
    void follow(const Grip& grip);

    BodyAccess& world_;
    b2World& box_world_;
    const BoxBodies& boxes_;
    b2Body& ground_;
    std::map<int, Link> links_;
    std::map<int, Link> hands_;          ///< by the grip's id
    std::vector<GearConstraint> gears_;  ///< These are made anew in each tick.
};

}  // namespace scree
