#pragma once

#include <functional>

#include "bodies/physics/conveyors.hpp"
#include "bodies/physics/pistons.hpp"
#include "bodies/physics/ploughs.hpp"
#include "bodies/physics/units.hpp"
#include "scree/bodies/access.hpp"

namespace scree {

/// The mechanisms that change or replace contacts during one tick.
struct ContactModifiers {
    PistonGuides guides;
    Ploughs ploughs;
    Conveyors conveyors;
};

/// Box2D's contact filter and listener. It limits the number of contacts, sets their friction and restitution,
/// and records impacts and blows.
class ContactListener final : public b2ContactListener, public b2ContactFilter {
public:
    ContactListener(BodyAccess& world, b2World& box_world);

    /// Steps Box2D through one tick, in `substeps` equal steps. It calls `before` and `after` around each.
    void step(int substeps, const ContactModifiers& modifiers, const std::function<void()>& before,
              const std::function<void()>& after);
    /// Takes a step of zero length, so that Box2D finds its contact points and moves nothing.
    void survey();
    /// What each contact of an awake body bore in each substep of the last tick, and at each time of impact.
    std::span<const Contact> solved() const { return solved_; }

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
    const ContactModifiers* modifiers_ = nullptr;  ///< This is set only during a step.
    float share_of_tick_ = 0;
    int visits_left_ = 0;
    /// Whether the last callback was `PostSolve`, in which case the next `PreSolve` is for a time of impact.
    bool just_solved_ = false;
    int last_struck_ = 0;
    std::vector<Contact> solved_;
};

}  // namespace scree
