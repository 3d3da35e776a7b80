#pragma once

#include "bodies/joints/joints.hpp"
#include "bodies/physics/contact_listener.hpp"
#include "bodies/physics/terrain.hpp"

namespace scree {

/// The Box2D world that mirrors a world's bodies and joints.
class Physics {
public:
    explicit Physics(BodyAccess& world);

    Terrain& terrain() { return terrain_; }

    /// Takes up the world's bodies, joints and contacts, once the terrain is laid.
    void resume();
    /// Makes and destroys Box2D's bodies and joints to match the world's.
    void synchronize();
    /// Hands over each body's velocity, steps, and takes back its motion.
    void step();
    /// Whether something under a body is holding it up.
    bool is_supported(const Body& body) const;
    /// How hard it is pressed from opposite sides, in its own weights.
    float squeeze_on(const Body& body) const;
    std::vector<Contact> contacts() const;

private:
    int substeps_needed() const;

    void stop_at_walls(Body& body, const Motion& before) const;

    BodyAccess& world_;
    b2World box_world_;
    ContactListener contact_listener_;
    Terrain terrain_;
    BoxBodies boxes_;
    Joints joints_;
    int substeps_ = 1;  ///< in the last tick; Box2D's impulses are for one of them
};

}  // namespace scree
