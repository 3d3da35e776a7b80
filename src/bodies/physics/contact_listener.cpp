#include "bodies/physics/contact_listener.hpp"

#include <algorithm>
#include <span>

#include <utility>
#include "bodies/breaking/blows.hpp"
#include "bodies/physics/contacts.hpp"
#include "bodies/tuning.hpp"

namespace scree {
namespace {

bool bears_load(const b2Manifold& manifold) {
    return std::ranges::any_of(std::span(manifold.points, manifold.pointCount),
                               [](const b2ManifoldPoint& point) { return point.normalImpulse > 0; });
}

int count_contacts(const b2Body& box) {
    int count = 0;
    for (const b2ContactEdge* edge = box.GetContactList(); edge != nullptr; edge = edge->next) ++count;
    return count;
}

float bounce_of(const Body* body) {
    return body == nullptr || body->is_player ? 0 : body->bounce;
}

}  // namespace

ContactListener::ContactListener(BodyAccess& world, b2World& box_world) : world_(world), box_world_(box_world) {
    box_world.SetContactListener(this);
    box_world.SetContactFilter(this);
}

void ContactListener::survey() {
    share_of_tick_ = 0;
    just_solved_ = false;
    box_world_.Step(0, 0, 0);
}

void ContactListener::step(int substeps, const ContactModifiers& modifiers, const std::function<void()>& before,
                           const std::function<void()>& after) {
    modifiers_ = &modifiers;
    using namespace tuning::solver;
    share_of_tick_ = 1 / static_cast<float>(substeps);
    visits_left_ = tuning::budget::contact_visits;
    last_struck_ = 0;
    solved_.clear();
    for (int substep = 0; substep < substeps; ++substep) {
        just_solved_ = false;
        box_world_.SetContinuousPhysics(visits_left_ > 0);
        before();
        box_world_.Step(share_of_tick_ / ticks_per_second, velocity_iterations, position_iterations);
        after();
        if (visits_left_ <= 0) enable_contacts(true);
    }
    modifiers_ = nullptr;
}

void ContactListener::enable_contacts(bool enabled) {
    for (b2Contact* each = box_world_.GetContactList(); each != nullptr; each = each->GetNext())
        each->SetEnabled(enabled);
}

/// Charges one time of impact to the tick's budget. Box2D's search for them has no limit of its own, but it
/// skips disabled contacts, so all contacts are disabled when the budget is spent.
void ContactListener::charge_time_of_impact(const b2Contact& contact) {
    const b2Body& a = *contact.GetFixtureA()->GetBody();
    const b2Body& body = a.GetType() == b2_dynamicBody ? a : *contact.GetFixtureB()->GetBody();
    visits_left_ -=
        box_world_.GetContactCount() + tuning::budget::visits_per_time_of_impact * count_contacts(body);
    if (visits_left_ <= 0) enable_contacts(false);
}

void ContactListener::PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) {
    just_solved_ = true;
    b2WorldManifold placed;
    contact->GetWorldManifold(&placed);
    const std::array ids{units::id_of(*contact->GetFixtureA()->GetBody()),
                         units::id_of(*contact->GetFixtureB()->GetBody())};
    for (int point = 0; point < impulse->count; ++point)
        if (impulse->normalImpulses[point] > 0)
            solved_.push_back(contact_at(placed, point, ids, impulse->normalImpulses[point],
                                         impulse->tangentImpulses[point]));
}

bool ContactListener::ShouldCollide(b2Fixture* first, b2Fixture* second) {
    using namespace tuning::budget;
    const b2Body& a = *first->GetBody();
    const b2Body& b = *second->GetBody();
    const bool on_ground = a.GetType() != b.GetType();
    const bool on_edge_of_world =
        on_ground && (a.GetType() == b2_staticBody ? first : second)->GetType() == b2Shape::e_polygon;
    // Contacts with the ground have a higher limit, so that a tangle of bodies does not sink into it.
    const int share = on_ground ? ground_reserve : 1;
    const int most = base_contacts + contacts_per_body * static_cast<int>(world_.rigid.bodies.size());
    const auto has_space = [&](const b2Body& box) {
        return box.GetType() == b2_staticBody || count_contacts(box) < share * contacts_of_one_body;
    };
    return on_edge_of_world || (box_world_.GetContactCount() < share * most && has_space(a) && has_space(b));
}

void ContactListener::PreSolve(b2Contact* contact, const b2Manifold* before) {
    if (std::exchange(just_solved_, false)) charge_time_of_impact(*contact);
    const auto [lower_id, higher_id] = std::minmax(
        {units::id_of(*contact->GetFixtureA()->GetBody()), units::id_of(*contact->GetFixtureB()->GetBody())});
    contact->ResetFriction();
    if (modifiers_ != nullptr) {
        if (lower_id == 0 && (modifiers_->guides.replaces(higher_id, *contact) ||
                              modifiers_->ploughs.replaces(higher_id, *contact)))
            return contact->SetEnabled(false);
        modifiers_->conveyors.drive(*contact);
    }
    // Only a new contact bounces. If the speed that cargo adds to a resting body counted as an impact, the body
    // would chatter.
    contact->SetRestitution(0);
    if (share_of_tick_ > 0 && is_lubricated(*contact)) contact->SetFriction(0);
    if (share_of_tick_ > 0 && !bears_load(*before)) set_bounce(*contact);
}

/// Whether a contact is between a wet body and a vertical wall. Such a contact has no friction, which would
/// lock a float that is slightly too loose in its tube to get a piston guide.
bool ContactListener::is_lubricated(const b2Contact& contact) const {
    constexpr float upright = 0.99F;
    const b2Body& a = *contact.GetFixtureA()->GetBody();
    const b2Body& b = *contact.GetFixtureB()->GetBody();
    if (a.GetType() == b.GetType()) return false;
    const Body* body = world_.rigid.find_body(std::max(units::id_of(a), units::id_of(b)));
    if (world_.hand_over.couplings[body - world_.rigid.bodies.data()].density == 0) return false;
    b2WorldManifold manifold;
    contact.GetWorldManifold(&manifold);
    return std::abs(manifold.normal.x) > upright;
}

void ContactListener::set_bounce(b2Contact& contact) {
    const b2Body& a = *contact.GetFixtureA()->GetBody();
    const b2Body& b = *contact.GetFixtureB()->GetBody();
    b2WorldManifold manifold;
    contact.GetWorldManifold(&manifold);
    const b2Vec2 point = manifold.points[0];
    const float speed =
        b2Dot(a.GetLinearVelocityFromWorldPoint(point) - b.GetLinearVelocityFromWorldPoint(point),
              manifold.normal) /
        units::speed;
    if (speed < tuning::contact::slowest_impact) return;

    const Body* first = world_.rigid.find_body(units::id_of(a));
    const Body* second = world_.rigid.find_body(units::id_of(b));
    // The restitution is reduced to cancel the last step's gravity. Box2D would return all of that speed, and a
    // lively ball would bounce for ever.
    const float fall = gravity * share_of_tick_;
    contact.SetRestitution(std::max(bounce_of(first), bounce_of(second)) * (speed - fall) / (speed + fall));
    const bool first_is_lighter = second == nullptr || (first != nullptr && first->mass < second->mass);
    note_impact(first_is_lighter ? *first : *second, units::from_box(point), speed);
    note_blow(world_, contact, manifold);
}

void ContactListener::note_impact(const Body& body, Vec2 point, float speed) {
    const Event impact{Event::Kind::Impact, body.atoms[body.central_slot].material, cell_at(point),
                       body.atom_count, speed};
    // A flat face lands on several edges at once, so consecutive impacts of one body make one event.
    if (std::exchange(last_struck_, body.id) != body.id) world_.events.push_back(impact);
}

}  // namespace scree
