#include "bodies/physics/conveyors.hpp"

#include <algorithm>

#include "bodies/tuning.hpp"

namespace scree {

Conveyors::Conveyors(BodyAccess& world, const BoxBodies& boxes, const SurfaceCache& surfaces) : world_(world) {
    const std::vector<Body>& bodies = world.rigid.bodies;
    for (std::size_t index = 0; index < bodies.size(); ++index)
        if (surfaces.has_conveyor(index)) carriers_.push_back(bodies[index].id);
    for (std::size_t index = 0; const auto& [id, box] : boxes) {
        const bool is_disturbed = world.hand_over.couplings[index++].is_measured;
        if (!is_disturbed || box->IsAwake()) continue;
        for (b2ContactEdge* edge = box->GetContactList(); edge != nullptr; edge = edge->next)
            if (edge->contact->IsTouching()) drive(*edge->contact);
    }
}

void Conveyors::drive(b2Contact& contact) const {
    b2Body& a = *contact.GetFixtureA()->GetBody();
    b2Body& b = *contact.GetFixtureB()->GetBody();
    contact.SetTangentSpeed(0);
    if (carriers_.empty() && a.GetType() == b.GetType()) return;
    b2WorldManifold placed;
    contact.GetWorldManifold(&placed);
    // An outline may stand off a hollow by nearly a cell, so the atoms can lie that much deeper.
    const auto face_under = [&](const b2Body& box, b2Vec2 point, b2Vec2 inward) {
        for (const float depth : {0.25F, 0.25F + tuning::shapes::ground_fill})
            if (const std::optional<Face> face = face_at(box, point + depth / units::cells_per_metre * inward))
                return *face;
        return Face{};
    };
    const int count = contact.GetManifold()->pointCount;
    float speed = 0;
    for (const b2Vec2 point : std::span(placed.points, count))
        for (const Face face : {face_under(a, point, -placed.normal), face_under(b, point, placed.normal)}) {
            speed += face.speed / static_cast<float>(count);
            if (face.is_belt) contact.SetFriction(tuning::contact::belt_friction);
        }
    if (speed == 0) return;
    // Box2D's tangent runs counterclockwise on the screen, around either body.
    contact.SetTangentSpeed(-speed * units::speed);
    for (b2Body* box : {&a, &b}) {
        box->SetAwake(true);
        if (Body* body = world_.rigid.find_body(units::id_of(*box))) body->wake();
    }
}

/// Looks for a belt among the four cells of a body or of the terrain that are around a point. Returns nothing
/// if they have no atoms.
std::optional<Conveyors::Face> Conveyors::face_at(const b2Body& box, b2Vec2 point) const {
    const int id = units::id_of(box);
    if (id != Anchor::terrain && !std::ranges::binary_search(carriers_, id)) return Face{};
    const Grid& grid = world_.grid;
    const Body* body = world_.rigid.find_body(id);
    const Vec2 spot = body != nullptr
                          ? units::from_box(box.GetLocalPoint(point)) + center_of(body->placement.pivot)
                          : units::from_box(point);
    std::optional<Face> face;
    Rect::sized(cell_at(spot - Vec2{0.5F, 0.5F}), {2, 2}).for_each([&](Point cell) {
        const bool is_there = body != nullptr ? has_atom(body->slots.at(cell))
                                              : grid.bounds().contains(cell) && world_.matter.is_terrain(cell);
        if (!is_there || (face && face->is_belt)) return;
        const Atom atom = body != nullptr ? atom_of(grid, *body, cell) : grid.get(cell);
        const Material& material = (*world_.materials)[atom.material];
        face = {belt_direction(material.behavior) != 0, belt_speed(atom, material)};
    });
    return face;
}

}  // namespace scree
