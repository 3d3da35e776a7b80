#include "bodies/physics/ploughs.hpp"

#include <algorithm>

#include "bodies/physics/terrain.hpp"
#include "bodies/tuning.hpp"

namespace scree {
namespace {

/// Returns the sorted ids of the bodies that a motor or a piston holds to the world.
std::vector<int> guided_bodies(const BodyState& rigid) {
    std::vector<int> ids;
    for (const Joint& joint : rigid.joints)
        if (is_one_of(joint.kind, {JointKind::Motor, JointKind::Piston}) && !joint.second.on_body())
            ids.push_back(joint.first.body);
    sort_and_drop_repeats(ids, std::identity());
    return ids;
}

bool is_wheel(const b2Body& box) {
    return box.GetFixtureList() != nullptr && box.GetFixtureList()->GetType() == b2Shape::e_circle;
}

/// Defines a distance joint from a point of a body to the terrain far behind it, which acts along `way` alone.
b2DistanceJointDef tie_back(b2Body& box, b2Body& terrain, Vec2 point, Point way) {
    constexpr float distance = 256;
    b2DistanceJointDef tie;
    tie.Initialize(&terrain, &box, units::to_box(point - to_vec(way) * distance), units::to_box(point));
    tie.collideConnected = true;
    tie.minLength = 0;
    return tie;
}

/// Whether a free body cuts into a heap at a contact, and does not rest or land on it. `normal` points into the
/// heap. The body cuts if the heap's side is steep, if it moves into the heap, or if it is pushed into it.
bool cuts_at(const Blade::Face& face, const b2Manifold& manifold, Vec2 normal, float sinking_speed) {
    using tuning::ploughing::cutting_speed;
    const float opposition = dot(normal, to_vec(face.way));
    if (opposition <= 0) return false;
    if (opposition > std::abs(normal.y)) return true;
    if (sinking_speed > std::max(face.speed, cutting_speed)) return false;
    const b2ManifoldPoint& point = manifold.points[0];
    // Box2D's tangent is its normal, which points out of the heap, turned counterclockwise on the screen.
    const Vec2 push = normal * point.normalImpulse + Vec2{normal.y, -normal.x} * point.tangentImpulse;
    return face.speed > cutting_speed || dot(push, to_vec(face.way)) > std::abs(push.y);
}

}  // namespace

std::vector<Blade> find_blades(const BodyAccess& world, Ground& ground, const BoxBodies& boxes) {
    const std::vector<int> guided = guided_bodies(world.rigid);
    std::vector<Blade> blades;
    auto box = boxes.begin();
    for (const Body& body : world.rigid.bodies) {
        const b2Body& each = *(box++)->second;
        const bool is_guided = std::ranges::binary_search(guided, body.id);
        // The player and a free wheel climb a heap.
        if (!body.awake || body.is_player || (!is_guided && is_wheel(each))) continue;
        const Twist velocity{units::from_box(each.GetLinearVelocity(), units::speed),
                             each.GetAngularVelocity() / ticks_per_second};
        if (Blade blade = blade_of(world.matter, ground, body, velocity, is_guided);
            is_guided || !blade.faces.empty())
            blades.push_back(std::move(blade));
    }
    return blades;
}

Ploughs::Ploughs(std::span<const Blade> blades, b2World& box_world, const BoxBodies& boxes, b2Body& terrain)
    : blades_(blades), box_world_(box_world) {
    for (const Blade& blade : blades)
        for (const Point way : {Point{-1, 0}, Point{1, 0}, below})
            resist(blade, way, *boxes.at(blade.body), terrain);
}

Ploughs::~Ploughs() {
    for (b2Joint* joint : joints_) {
        // Box2D wakes a body that loses a joint, so one that has fallen asleep is put back to sleep.
        b2Body& box = *joint->GetBodyB();
        const bool was_awake = box.IsAwake();
        box_world_.DestroyJoint(joint);
        if (!was_awake) box.SetAwake(false);
    }
}

void Ploughs::resist(const Blade& blade, Point way, b2Body& box, b2Body& terrain) {
    float force = 0;
    float power = 0;
    Vec2 moment;
    std::vector<Point> blocked;
    for (const Blade::Face& face : blade.faces) {
        if (face.way != way) continue;
        if (face.is_blocked) blocked.push_back(face.cell);
        if (face.speed <= 0) continue;
        force += face.resistance;
        power += face.resistance * face.speed;
        moment = moment + center_of(face.cell) * face.resistance;
    }
    if (!blocked.empty())
        for (const Point end : {blocked.front(), blocked.back()}) {
            b2DistanceJointDef rope = tie_back(box, terrain, center_of(end), way);
            rope.maxLength += std::max(0.0F, dot(blade.rounding, to_vec(way))) / units::cells_per_metre;
            joints_.push_back(box_world_.CreateJoint(&rope));
        }
    if (force == 0) return;
    b2DistanceJointDef damper = tie_back(box, terrain, moment * (1 / force), way);
    damper.maxLength *= 2;
    damper.damping = force / std::max(power / force, tuning::ploughing::creep_speed) * ticks_per_second;
    // Box2D applies a joint's damping only if the joint also has some stiffness.
    damper.stiffness = std::numeric_limits<float>::min();
    joints_.push_back(box_world_.CreateJoint(&damper));
}

bool Ploughs::replaces(int body_id, const b2Contact& contact) const {
    // Box2D puts an edge first in a contact.
    const Blade* blade = Terrain::is_heap(*contact.GetFixtureA()) ? find_blade(blades_, body_id) : nullptr;
    if (blade == nullptr || blade->is_guided) return blade != nullptr;
    b2WorldManifold placed;
    contact.GetWorldManifold(&placed);
    const b2Manifold& manifold = *contact.GetManifold();
    const Vec2 normal = units::from_box(-placed.normal, 1);
    const float sinking_speed = contact.GetFixtureB()->GetBody()->GetLinearVelocity().y / units::speed;
    // A body that lies on a slope touches it behind the blade too, and keeps that contact.
    return std::ranges::all_of(std::span(placed.points, manifold.pointCount), [&](b2Vec2 point) {
        return std::ranges::any_of(blade->faces, [&](const Blade::Face& face) {
            const Vec2 offset = units::from_box(point) - center_of(face.cell);
            return std::abs(offset.y) <= 2 && std::abs(offset.x) <= static_cast<float>(face.reach()) &&
                   !face.is_blocked && cuts_at(face, manifold, normal, sinking_speed);
        });
    });
}

}  // namespace scree
