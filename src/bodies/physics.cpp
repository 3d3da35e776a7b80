#include "bodies/physics.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "bodies/contacts.hpp"
#include "bodies/fixtures.hpp"

namespace scree {
namespace {

constexpr int velocity_iterations = 12;
constexpr int position_iterations = 6;
constexpr float box_gravity = gravity * units::speed * ticks_per_second;
/// In cells a tick. Colliders are laid this far ahead at most.
constexpr float fastest_body = 24;

constexpr float fastest_spin = 1;  // radians a tick
constexpr int ticks_to_settle = 100;
constexpr int tangled_contacts = 1500;
constexpr int contacts_per_body = 10;

Motion motion_of(const b2Body& box) {
    return {units::from_box(box.GetPosition()), box.GetAngle(),
            units::from_box(box.GetLinearVelocity(), units::speed),
            box.GetAngularVelocity() / ticks_per_second};
}

/// Setting a velocity restarts Box2D's count toward sleep, so only a change is handed over.
void hand_over(Body& body, b2Body& box) {
    if (std::exchange(body.roused, false)) box.SetAwake(true);
    if (!body.awake) return;
    const Motion known = motion_of(box);
    const float speed = length(body.motion.velocity);
    if (body.motion.velocity != known.velocity || speed > fastest_body)
        box.SetLinearVelocity(
            units::to_box(body.motion.velocity, units::speed * fastest_body / std::max(speed, fastest_body)));
    if (body.motion.spin != known.spin && !body.is_player)
        box.SetAngularVelocity(std::clamp(body.motion.spin, -fastest_spin, fastest_spin) * ticks_per_second);
}

void set_bounce(b2Body& box, float bounce) {
    if (box.GetFixtureList() == nullptr || box.GetFixtureList()->GetRestitution() == bounce) return;
    for (b2Fixture* fixture = box.GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext())
        fixture->SetRestitution(bounce);
    for (b2ContactEdge* edge = box.GetContactList(); edge != nullptr; edge = edge->next)
        edge->contact->ResetRestitution();
}

/// Takes all that touches or is joined to `start` out of `calm`.
void sleep_if_all_calm(b2Body& start, std::set<const b2Body*>& calm) {
    std::vector<b2Body*> group{&start};
    bool all_calm = true;
    const auto reach = [&](b2Body* other) {
        if (calm.erase(other) > 0)
            group.push_back(other);
        else if (other->GetType() == b2_dynamicBody && std::ranges::count(group, other) == 0)
            all_calm = false;
    };
    for (std::size_t next = 0; next < group.size();) {
        b2Body& member = *group[next++];
        for (b2ContactEdge* edge = member.GetContactList(); edge != nullptr; edge = edge->next)
            if (edge->contact->IsTouching()) reach(edge->other);
        for (b2JointEdge* edge = member.GetJointList(); edge != nullptr; edge = edge->next) reach(edge->other);
    }
    for (b2Body* member : group)
        if (all_calm) member->SetAwake(false);
}

void note_calm(Body& body) {
    constexpr float leeway = 1.5F;  // cells
    Calm& calm = body.calm;
    const float turned = std::abs(body.motion.angle - calm.angle) * length(to_vec(body.slots.size())) / 2;
    if (!body.awake || length(body.motion.position - calm.position) + turned > leeway)
        calm = {body.motion.position, body.motion.angle, 0, calm.lift};
    else
        ++calm.ticks;
}

}  // namespace

Physics::Physics(World& world) : world_(world), box_world_({0, box_gravity}), terrain_(box_world_, world.grid) {
    // Box2D scales old impulses by the length of its last step, so it has to have taken one.
    box_world_.Step(1 / ticks_per_second, 0, 0);
}

void Physics::resume() {
    synchronize();
    box_world_.Step(0, 0, 0);  // finds the contacts, and moves nothing
    for (const Contact& gone : restore_impulses(box_world_, std::exchange(world_.contacts, {})))
        for (const int id : gone.bodies)
            if (Body* body = world_.find_body(id); body != nullptr && !body->awake && gone.normal_impulse > 0)
                body->wake();
    for (const Body& body : world_.bodies)
        if (!body.awake) boxes_.at(body.id)->SetAwake(false);
}

std::vector<Contact> Physics::contacts() const {
    return contacts_of(box_world_);
}

b2Body& Physics::box_of(const Anchor& anchor) const {
    return anchor.on_body() ? *boxes_.at(anchor.body) : terrain_.body();
}

b2Vec2 Physics::point_of(const Anchor& anchor) const {
    const Body* body = world_.find_body(anchor.body);
    return units::to_box(body != nullptr ? to_vec(anchor.cell - body->placement.pivot)
                                         : center_of(anchor.cell));
}

void Physics::synchronize() {
    // Joints go first, since destroying a body would take them with it unseen.
    std::erase_if(links_, [&](const auto& entry) {
        const auto joint = std::ranges::lower_bound(world_.joints, entry.first, {}, &Joint::id);
        const bool kept = joint != world_.joints.end() && joint->id == entry.first &&
                          entry.second.bodies == std::pair(joint->first.body, joint->second.body);
        if (!kept) box_world_.DestroyJoint(entry.second.joint);
        return !kept;
    });
    if (hand_.joint != nullptr &&
        (!world_.grip || hand_.bodies != std::pair(world_.grip->anchor.body, world_.grip->id)))
        box_world_.DestroyJoint(std::exchange(hand_.joint, nullptr));
    std::erase_if(boxes_, [&](const auto& entry) {
        if (world_.find_body(entry.first) != nullptr) return false;
        box_world_.DestroyBody(entry.second);
        return true;
    });

    for (const Body& body : world_.bodies)
        if (!boxes_.contains(body.id)) boxes_[body.id] = create_box_body(box_world_, body);
    for (const Joint& joint : world_.joints)
        if (!links_.contains(joint.id))
            links_[joint.id] = {create_joint(joint), {joint.first.body, joint.second.body}};
    synchronize_grip();
}

b2Joint* Physics::create_joint(const Joint& joint) {
    b2Body& first = box_of(joint.first);
    b2Body& second = box_of(joint.second);
    first.SetAwake(true);
    const auto create = [&](auto& definition) {
        definition.bodyA = &second;
        definition.bodyB = &first;
        definition.localAnchorA = point_of(joint.second) + units::to_box(joint.pivot_on_second);
        definition.localAnchorB = point_of(joint.first);
        // The anchor is also the world's edge, which a body must always meet.
        definition.collideConnected = joint.kind == JointKind::Rope || !joint.second.on_body();
        return box_world_.CreateJoint(&definition);
    };
    if (joint.kind == JointKind::Rope) {
        b2DistanceJointDef rope;
        rope.length = rope.maxLength = joint.length / units::cells_per_metre;
        rope.minLength = 0;
        return create(rope);
    }
    // A motor can lift both bodies at its rim. A pin is a motor at rest with a little friction, to end a swing.
    const float radius = std::sqrt(2 * first.GetInertia() / first.GetMass());
    const float weight = (first.GetMass() + second.GetMass()) * box_gravity;
    b2RevoluteJointDef pin;
    pin.enableMotor = true;
    pin.motorSpeed = joint.speed * ticks_per_second;
    pin.maxMotorTorque =
        (joint.kind == JointKind::Motor ? weight : 0.002F * first.GetMass() * box_gravity) * radius;
    return create(pin);
}

void Physics::synchronize_grip() {
    if (!world_.grip) return;
    const Grip& grip = *world_.grip;
    b2Body& held = box_of(grip.anchor);
    if (hand_.joint == nullptr) {
        constexpr float strength = 40;  // times the body's weight
        b2MouseJointDef hand;
        hand.bodyA = &terrain_.body();
        hand.bodyB = &held;
        hand.collideConnected = true;
        hand.target = held.GetWorldPoint(point_of(grip.anchor));
        hand.maxForce = strength * held.GetMass() * box_gravity;
        b2LinearStiffness(hand.stiffness, hand.damping, 6, 0.9F, hand.bodyA, hand.bodyB);
        hand_ = {box_world_.CreateJoint(&hand), {grip.anchor.body, grip.id}};
    }
    dynamic_cast<b2MouseJoint&>(*hand_.joint).SetTarget(units::to_box(grip.target));
}

void Physics::step(std::span<const Loads> loads) {
    auto box = boxes_.begin();
    for (std::size_t index = 0; index < loads.size(); ++index, ++box) {
        Body& body = world_.bodies[index];
        hand_over(body, *box->second);
        // Box2D would take the speed that a burden adds in each tick for an impact, and the body would chatter.
        set_bounce(*box->second, body.is_player || loads[index].burdened ? 0 : body.bounce);
    }
    // Each time of impact that Box2D finds costs a pass over all contacts, which a tangle cannot afford.
    box_world_.SetContinuousPhysics(box_world_.GetContactCount() <
                                    tangled_contacts + contacts_per_body * std::ssize(boxes_));
    box_world_.Step(1 / ticks_per_second, velocity_iterations, position_iterations);
    sleep_calm_groups();
    box = boxes_.begin();
    for (Body& body : world_.bodies) {
        const b2Body& each = *(box++)->second;
        body.awake = each.IsAwake();
        body.motion = motion_of(each);
        note_calm(body);
    }
}

/// Box2D lets bodies sleep only when they are all but still. One that floats bobs for ever between two rows,
/// neither of which balances it exactly; so a group that has stayed in place for long enough sleeps too.
void Physics::sleep_calm_groups() {
    std::set<const b2Body*> calm;
    auto box = boxes_.begin();
    for (const Body& body : world_.bodies) {
        const b2Body* each = (box++)->second;
        if (each->IsAwake() && body.calm.ticks >= ticks_to_settle) calm.insert(each);
    }
    for (const auto& [id, start] : boxes_) {
        if (calm.erase(start) == 0) continue;
        sleep_if_all_calm(*start, calm);
    }
}

bool Physics::is_supported(const Body& body) const {
    const b2Body* box = boxes_.at(body.id);
    for (const b2ContactEdge* edge = box->GetContactList(); edge != nullptr; edge = edge->next) {
        if (!edge->contact->IsTouching()) continue;
        b2WorldManifold manifold;
        edge->contact->GetWorldManifold(&manifold);
        const float downward =
            edge->contact->GetFixtureA()->GetBody() == box ? manifold.normal.y : -manifold.normal.y;
        if (downward > 0.4F) return true;
    }
    return false;
}

}  // namespace scree
