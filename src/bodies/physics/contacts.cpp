#include "bodies/physics/contacts.hpp"

#include <map>

#include "bodies/physics/units.hpp"
#include "bodies/tuning.hpp"

namespace scree {

namespace {

/// How far a contact point may move and still count as the same one, in cells.
constexpr float same_place = 0.75F;

/// Visits each point of a contact that touches, along with Box2D's own record of it.
void for_each_point_of(auto& contact, auto visit) {
    if (!contact.IsTouching()) return;
    b2WorldManifold placed;
    contact.GetWorldManifold(&placed);
    const std::array ids{units::id_of(*contact.GetFixtureA()->GetBody()),
                         units::id_of(*contact.GetFixtureB()->GetBody())};
    for (int i = 0; i < contact.GetManifold()->pointCount; ++i) {
        auto& point = contact.GetManifold()->points[i];
        visit(contact_at(placed, i, ids, point.normalImpulse, point.tangentImpulse), point);
    }
}

void for_each_point(auto* list, auto visit) {
    for (auto* each = list; each != nullptr; each = each->GetNext()) for_each_point_of(*each, visit);
}

/// Scales the impulses of one substep to those of a tick, up to the greatest force that is kept.
Contact over_whole_tick(Contact contact, int substeps) {
    const float times = std::min(static_cast<float>(substeps), tuning::squeezing::greatest_kept_force /
                                                                   std::max(1.0F, length(contact.force)));
    return {contact.bodies, contact.point, contact.normal_impulse * times, contact.tangent_impulse * times,
            contact.force * times};
}

}  // namespace

Contact contact_at(const b2WorldManifold& placed, int point, std::array<int, 2> ids, float normal_impulse,
                   float tangent_impulse) {
    // Box2D's impulses act on its second body.
    const Vec2 impulse =
        units::from_box(normal_impulse * placed.normal + tangent_impulse * b2Cross(placed.normal, 1.0F), 1);
    return {{std::min(ids[0], ids[1]), std::max(ids[0], ids[1])},
            units::from_box(placed.points[point]),
            normal_impulse,
            tangent_impulse,
            impulse * (ids[0] < ids[1] ? units::weights_per_impulse : -units::weights_per_impulse)};
}

std::vector<Contact> contacts_of(const b2World& box_world, int substeps) {
    std::vector<Contact> contacts;
    for_each_point(box_world.GetContactList(), [&](const Contact& contact, const b2ManifoldPoint&) {
        contacts.push_back(over_whole_tick(contact, substeps));
    });
    return contacts;
}

void add_resting_contacts(const b2Body& box, int substeps, std::vector<Contact>& contacts) {
    for (const b2ContactEdge* edge = box.GetContactList(); edge != nullptr; edge = edge->next)
        if (!edge->other->IsAwake() && units::id_of(*edge->other) < units::id_of(box))
            for_each_point_of(*edge->contact, [&](const Contact& contact, const b2ManifoldPoint&) {
                contacts.push_back(over_whole_tick(contact, substeps));
            });
}

std::vector<Contact> restore_impulses(b2World& box_world, std::span<const Contact> contacts) {
    std::map<std::array<int, 2>, std::vector<Contact>> unmatched;
    for (const Contact& contact : contacts) unmatched[contact.bodies].push_back(contact);

    for_each_point(box_world.GetContactList(), [&](const Contact& now, b2ManifoldPoint& point) {
        std::vector<Contact>& before = unmatched[now.bodies];
        const auto distance = [&](const Contact& each) { return length(each.point - now.point); };
        const auto nearest = std::ranges::min_element(before, {}, distance);
        if (nearest == before.end() || distance(*nearest) > same_place) return;
        point.normalImpulse = nearest->normal_impulse;
        point.tangentImpulse = nearest->tangent_impulse;
        before.erase(nearest);
    });

    std::vector<Contact> gone;
    for (const auto& [bodies, left] : unmatched) gone.insert(gone.end(), left.begin(), left.end());
    return gone;
}

}  // namespace scree
