#include "bodies/physics/contacts.hpp"

#include <map>

#include "bodies/physics/units.hpp"

namespace scree {

namespace {

/// How far a contact point may move and still count as the same one, in cells.
constexpr float same_place = 0.75F;

/// Visits each point of each contact that touches, along with Box2D's own record of it.
template <class BoxContact, class Visit>
void for_each_point(BoxContact* list, Visit visit) {
    for (BoxContact* each = list; each != nullptr; each = each->GetNext()) {
        if (!each->IsTouching()) continue;
        b2WorldManifold placed;
        each->GetWorldManifold(&placed);
        const int a = units::id_of(*each->GetFixtureA()->GetBody());
        const int b = units::id_of(*each->GetFixtureB()->GetBody());
        for (int i = 0; i < each->GetManifold()->pointCount; ++i) {
            auto& point = each->GetManifold()->points[i];
            visit(contact_at(placed, i, {a, b}, point.normalImpulse, point.tangentImpulse), point);
        }
    }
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
    for_each_point(box_world.GetContactList(), [&](Contact contact, const b2ManifoldPoint&) {
        contact.normal_impulse *= static_cast<float>(substeps);
        contact.tangent_impulse *= static_cast<float>(substeps);
        contact.force = contact.force * static_cast<float>(substeps);
        contacts.push_back(contact);
    });
    return contacts;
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
