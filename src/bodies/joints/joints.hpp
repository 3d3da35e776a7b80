#pragma once

#include <map>

#include "bodies/physics/units.hpp"
#include "scree/bodies/access.hpp"

namespace scree {

/// Box2D's bodies, by the ids of ours.
using BoxBodies = std::map<int, b2Body*>;

/// The Box2D joints that mirror a world's joints and its grip.
class Joints {
public:
    Joints(BodyAccess& world, b2World& box_world, const BoxBodies& boxes, b2Body& ground)
        : world_(world), box_world_(box_world), boxes_(boxes), ground_(ground) {}

    /// Must come before bodies are destroyed, which would take their joints with them unseen.
    void drop_outdated();
    /// And drives them all. `substeps` is how many Box2D took in its last tick.
    void add_new(int substeps);
    void store_impulses(int substeps) const;

    /// The most that any jointed body is asked to hold, in its own masses.
    float greatest_load() const;

private:
    struct Link {
        b2Joint* joint = nullptr;
        std::pair<int, int> bodies;
    };

    b2Body& box_of(const Anchor& anchor) const;
    b2Vec2 point_of(const Anchor& anchor) const;
    b2Joint& create(const Joint& joint, float share_of_tick);
    void follow_grip();

    BodyAccess& world_;
    b2World& box_world_;
    const BoxBodies& boxes_;
    b2Body& ground_;
    std::map<int, Link> links_;
    Link hand_;
};

}  // namespace scree
