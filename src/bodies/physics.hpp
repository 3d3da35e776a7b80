#pragma once

#include <map>
#include <span>

#include "bodies/loads.hpp"
#include "bodies/terrain.hpp"

namespace scree {

/// The Box2D world that mirrors a world's bodies and joints.
class Physics {
public:
    explicit Physics(World& world);

    Terrain& terrain() { return terrain_; }

    /// Takes up the world's bodies, joints and contacts, once the terrain is laid.
    void resume();
    /// Makes and destroys Box2D's bodies and joints to match the world's.
    void synchronize();
    /// Hands over each body's velocity, steps, and takes back its motion.
    void step(std::span<const Loads> loads);
    /// Whether something under a body is holding it up.
    bool is_supported(const Body& body) const;
    std::vector<Contact> contacts() const;

private:
    struct Link {
        b2Joint* joint = nullptr;
        std::pair<int, int> bodies;
    };

    b2Body& box_of(const Anchor& anchor) const;
    b2Vec2 point_of(const Anchor& anchor) const;
    b2Joint* create_joint(const Joint& joint);

    void synchronize_grip();
    void sleep_calm_groups();

    World& world_;
    b2World box_world_;
    Terrain terrain_;
    std::map<int, b2Body*> boxes_;
    std::map<int, Link> links_;
    Link hand_;
};

}  // namespace scree
