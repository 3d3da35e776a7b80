#pragma once

#include "bodies/physics/pistons.hpp"
#include "bodies/physics/units.hpp"
#include "scree/bodies/access.hpp"

namespace scree {

/// Has the last word on Box2D's contacts: whether there is time for one, and how it bounces.
class ContactListener final : public b2ContactListener, public b2ContactFilter {
public:
    ContactListener(BodyAccess& world, b2World& box_world);

    /// Takes Box2D through a tick.
    void step(int substeps, const PistonGuides& guides);
    /// Has Box2D find the points of contact, and move nothing.
    void survey();

    bool ShouldCollide(b2Fixture* first, b2Fixture* second) override;
    void PreSolve(b2Contact* contact, const b2Manifold* before) override;

    void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override;

private:
    void charge_time_of_impact(const b2Contact& contact);
    void enable_contacts(bool enabled);
    bool is_lubricated(const b2Contact& contact) const;
    void set_bounce(b2Contact& contact);
    void note_impact(const Body& body, Vec2 point, float speed);

    BodyAccess& world_;
    b2World& box_world_;
    const PistonGuides* guides_ = nullptr;  ///< within a step
    float share_of_tick_ = 0;
    int visits_left_ = 0;
    bool just_solved_ = false;  ///< so the next contact to be updated is at a time of impact
    int last_struck_ = 0;
};

}  // namespace scree
