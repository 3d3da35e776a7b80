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
    SurfaceCache& surfaces() { return surfaces_; }
    /// The blades of the last step.
    std::span<const Blade> blades() const { return blades_; }

    /// Loads the world's bodies, joints and saved contacts into Box2D. The terrain's colliders must be built
    /// first.
    void resume();
    /// Makes and destroys Box2D's bodies and joints to match the world's.
    void synchronize();
    /// Gives Box2D each body's velocity, steps it through one tick, and reads back each body's motion.
    void step(Ground& ground);
    bool has(const Body& body) const { return boxes_.contains(body.id); }
    /// Whether something under a body is holding it up.
    bool is_supported(const Body& body) const;
    /// How hard a body is pressed from opposite sides, in multiples of its own weight.
    float squeeze_on(const Body& body) const;
    std::vector<Contact> contacts() const;
    /// Every contact that bore a load in the last tick. One place may be listed several times, and those add
    /// up.
    std::vector<Contact> loaded_contacts() const;

private:
    int substeps_needed() const;
    void scale_sleeping_impulses(float factor);

    void stop_at_walls(Body& body, const Motion& before) const;

    BodyAccess& world_;
    b2World box_world_;
    ContactListener contact_listener_;
    Terrain terrain_;
    SurfaceCache surfaces_;
    std::vector<Blade> blades_;
    BoxBodies boxes_;
    Joints joints_;
    int substeps_ = 1;  ///< The substeps in the last tick. Box2D's impulses are for one substep.
};

}  // namespace scree
