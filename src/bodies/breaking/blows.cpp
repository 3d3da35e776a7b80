#include "bodies/breaking/blows.hpp"

#include "bodies/physics/units.hpp"
#include "bodies/tuning.hpp"

namespace scree {
namespace {

/// Finds the atom of a body or of the terrain that is nearest to a contact point. A search is needed because
/// colliders only approximate the cells, and the collider of a heap of grains has no solid atom.
Anchor struck_atom(const BodyAccess& world, const b2Body& box, b2Vec2 point) {
    constexpr int reach = 2;
    const Body* body = world.rigid.find_body(units::id_of(box));
    const Vec2 spot = body != nullptr
                          ? units::from_box(box.GetLocalPoint(point)) + center_of(body->placement.pivot)
                          : units::from_box(point);
    const int owner = body != nullptr ? body->id : Anchor::terrain;
    Anchor nearest{body != nullptr ? owner : Anchor::fixed_point,
                   body != nullptr ? body->central_slot : world.grid.bounds().clamp(cell_at(spot))};
    float least = reach;
    Rect::sized(cell_at(spot), {1, 1}).grown(reach).for_each([&](Point cell) {
        const bool is_solid = body != nullptr
                                  ? has_atom(body->slots.at(cell))
                                  : world.grid.bounds().contains(cell) && world.matter.is_terrain(cell) &&
                                        !world.matter.is_rubble(cell);
        const float distance = length(center_of(cell) - spot);
        if (!is_solid || distance >= least) return;
        least = distance;
        nearest = {owner, cell};
    });
    return nearest;
}

bool may_break(const BodyAccess& world, const Anchor& side, float speed) {
    if (side.body == Anchor::fixed_point) return false;
    const Body* body = world.rigid.find_body(side.body);
    const double least =
        (*world.materials)[body != nullptr ? body->atoms[side.cell].material : world.grid.material(side.cell)]
            .breaking_speed;
    return least > 0 && speed * ticks_per_second > least;
}

/// The speed that a body gains at `point` from a unit impulse there along `way`: 1/m + (r × n)² / I.
float inverse_mass_at(const b2Body& box, b2Vec2 point, b2Vec2 way) {
    if (box.GetMass() == 0) return 0;
    const float arm = b2Cross(point - box.GetWorldCenter(), way);
    const float inertia = units::central_inertia_of(box);
    return 1 / box.GetMass() + (inertia > 0 ? arm * arm / inertia : 0);
}

}  // namespace

void note_blow(BodyAccess& world, const b2Contact& contact, const b2WorldManifold& manifold) {
    if (world.rigid.blows.size() >= tuning::breaking::most_blows) return;
    const b2Body& first = *contact.GetFixtureA()->GetBody();
    const b2Body& second = *contact.GetFixtureB()->GetBody();
    // With two contact points, as when a face lands flat, the blow acts midway between them.
    const b2Vec2 point = 0.5F * (manifold.points[0] + manifold.points[contact.GetManifold()->pointCount - 1]);
    const auto speed_of = [&](const b2Body& box) {
        return b2Dot(box.GetLinearVelocityFromWorldPoint(point), manifold.normal) / units::speed;
    };
    const Blow blow{
        {struck_atom(world, first, point), struck_atom(world, second, point)},
        units::from_box(manifold.normal, 1),
        {speed_of(first), speed_of(second)},
        1 / (inverse_mass_at(first, point, manifold.normal) + inverse_mass_at(second, point, manifold.normal))};

    const auto is_same_pair = [&](const Blow& other) {
        return other.sides[0].body == blow.sides[0].body && other.sides[1].body == blow.sides[1].body;
    };
    if ((may_break(world, blow.sides[0], blow.speed()) || may_break(world, blow.sides[1], blow.speed())) &&
        std::ranges::none_of(world.rigid.blows, is_same_pair))
        world.rigid.blows.push_back(blow);
}

}  // namespace scree
