#include "bodies/joints/joint_kinds.hpp"

#include "bodies/joints/drives.hpp"
#include "bodies/physics/units.hpp"
#include "bodies/tuning.hpp"

namespace scree {
namespace {

using namespace tuning::joints;

// Box2D warm starts each step from the impulses of the last. Those are protected members, so the structs below
// derive from its joints to reach them. A chain that lost its impulses at each keyframe would drop its load a
// little every second.

/// Pointers to the three impulses of a Box2D joint that a `Joint` stores. Any may be null.
using Impulses = std::array<float*, 3>;

struct HingeImpulses : b2RevoluteJoint {
    static Impulses of(b2Joint& joint) {
        auto& hinge = dynamic_cast<b2RevoluteJoint&>(joint);
        b2Vec2& linear = hinge.*&HingeImpulses::m_impulse;
        return {&linear.x, &linear.y, &(hinge.*&HingeImpulses::m_motorImpulse)};
    }
};
struct TetherImpulses : b2DistanceJoint {
    static Impulses of(b2Joint& joint) {
        auto& tether = dynamic_cast<b2DistanceJoint&>(joint);
        return {&(tether.*&TetherImpulses::m_upperImpulse), &(tether.*&TetherImpulses::m_impulse)};
    }
};
struct PistonImpulses : b2PrismaticJoint {
    static Impulses of(b2Joint& joint) {
        auto& piston = dynamic_cast<b2PrismaticJoint&>(joint);
        b2Vec2& across = piston.*&PistonImpulses::m_impulse;
        return {&(piston.*&PistonImpulses::m_motorImpulse), &across.x, &across.y};
    }
};
struct WeldImpulses : b2WeldJoint {
    static Impulses of(b2Joint& joint) {
        b2Vec3& all = dynamic_cast<b2WeldJoint&>(joint).*&WeldImpulses::m_impulse;
        return {&all.x, &all.y, &all.z};
    }
};

Impulses impulses_of(b2Joint& box_joint, JointKind kind) {
    if (is_hinge(kind)) return HingeImpulses::of(box_joint);
    if (has_separate_ends(kind)) return TetherImpulses::of(box_joint);
    return kind == JointKind::Piston ? PistonImpulses::of(box_joint) : WeldImpulses::of(box_joint);
}

float mass_of(const BodyState& rigid, const Anchor& anchor) {
    const Body* body = rigid.find_body(anchor.body);
    return body != nullptr ? body->mass : 0;
}

/// Returns the radius, in metres, of a uniform disc with the body's mass and its inertia about the anchor:
/// sqrt(2 I / m).
float radius_about(const BodyState& rigid, const Anchor& anchor) {
    const Body& body = *rigid.find_body(anchor.body);
    const Vec2 arm = to_vec(anchor.cell - body.placement.pivot) - body.center;
    return std::sqrt(2 * (body.inertia / body.mass + dot(arm, arm))) / units::cells_per_metre;
}

/// Defines a revolute joint. A motor's torque can lift both bodies at its rim. A pin or a dynamo is a motor
/// with zero speed and a small torque, which acts as friction.
b2RevoluteJointDef hinge_for(const BodyState& rigid, const Joint& joint) {
    const float own = mass_of(rigid, joint.first);
    const float friction = joint.kind == JointKind::Dynamo ? dynamo_friction : pin_friction;
    const float lifted = joint.kind == JointKind::Motor ? own + mass_of(rigid, joint.second) : friction * own;
    b2RevoluteJointDef hinge;
    hinge.referenceAngle = joint.angle;
    hinge.enableMotor = true;
    hinge.maxMotorTorque =
        joint.settings.strength * lifted * units::box_gravity * radius_about(rigid, joint.first);
    if (const auto& limits = joint.settings.limits) {
        hinge.enableLimit = true;
        hinge.lowerAngle = (*limits)[0];
        hinge.upperAngle = (*limits)[1];
    }
    return hinge;
}

b2DistanceJointDef tether_for(const Joint& joint, const JointEnds& ends) {
    b2DistanceJointDef tether;
    tether.length = joint.length / units::cells_per_metre;
    if (joint.kind == JointKind::Rope) tether.maxLength = tether.length;
    if (joint.kind == JointKind::Spring)
        b2LinearStiffness(tether.stiffness, tether.damping, joint.settings.frequency, joint.settings.damping,
                          &ends.first, &ends.second);
    return tether;
}

b2PrismaticJointDef piston_for(const BodyState& rigid, const Joint& joint) {
    const auto [low, high] = joint.settings.limits.value();
    b2PrismaticJointDef piston;
    piston.referenceAngle = joint.angle;
    piston.localAxisA = units::to_box(joint.axis, 1);
    piston.enableLimit = piston.enableMotor = true;
    piston.lowerTranslation = low / units::cells_per_metre;
    piston.upperTranslation = high / units::cells_per_metre;
    piston.maxMotorForce = joint.settings.strength * units::box_gravity *
                           (piston_weights * mass_of(rigid, joint.first) + piston_payload);
    return piston;
}

b2WeldJointDef weld_for(const Joint& joint) {
    b2WeldJointDef weld;
    weld.referenceAngle = joint.angle;
    return weld;
}

}  // namespace

b2Joint& create_box_joint(b2World& box_world, const BodyState& rigid, const Joint& joint, const JointEnds& ends,
                          float share_of_tick) {
    const auto create = [&](auto definition) {
        definition.bodyA = &ends.second;
        definition.bodyB = &ends.first;
        definition.localAnchorA = ends.on_second;
        definition.localAnchorB = ends.on_first;
        // The static Box2D body also holds the world's edges, so a body that is jointed to it must still
        // collide with it.
        definition.collideConnected = is_tether(joint.kind) || !joint.second.on_body();
        return box_world.CreateJoint(&definition);
    };
    b2Joint& made = *(is_hinge(joint.kind)              ? create(hinge_for(rigid, joint))
                      : has_separate_ends(joint.kind)   ? create(tether_for(joint, ends))
                      : joint.kind == JointKind::Piston ? create(piston_for(rigid, joint))
                                                        : create(weld_for(joint)));

    const std::array kept{joint.impulse.x, joint.impulse.y, joint.angular_impulse};
    const Impulses impulses = impulses_of(made, joint.kind);
    for (std::size_t index = 0; index < kept.size(); ++index)
        if (impulses[index] != nullptr) *impulses[index] = kept[index] * share_of_tick;
    return made;
}

void drive_box_joint(b2Joint& box_joint, const BodyAccess& world, const Joint& joint) {
    if (joint.kind == JointKind::Motor)
        dynamic_cast<b2RevoluteJoint&>(box_joint).SetMotorSpeed(wanted_speed(world, joint) * ticks_per_second);
    if (joint.kind == JointKind::Piston)
        dynamic_cast<b2PrismaticJoint&>(box_joint).SetMotorSpeed(wanted_speed(world, joint) * units::speed);
    if (joint.kind == JointKind::Gear && !is_switched_on(world, joint)) *TetherImpulses::of(box_joint)[1] = 0;
    if (joint.kind != JointKind::Rope) return;
    auto& rope = dynamic_cast<b2DistanceJoint&>(box_joint);
    const float metres = joint.length / units::cells_per_metre;
    if (rope.GetMaxLength() == metres) return;
    // `SetMaxLength` clears the stored tension. It is put back, or the load would drop a little in each tick of
    // winding.
    float& tension = *TetherImpulses::of(rope)[0];
    const float kept = tension;
    rope.SetMaxLength(metres);
    tension = kept;
}

void scale_impulses(b2Joint& box_joint, JointKind kind, float factor) {
    for (float* impulse : impulses_of(box_joint, kind))
        if (impulse != nullptr) *impulse *= factor;
}

void read_box_joint(b2Joint& box_joint, const BodyState& rigid, Joint& joint, float steps) {
    const std::array kept{&joint.impulse.x, &joint.impulse.y, &joint.angular_impulse};
    const Impulses impulses = impulses_of(box_joint, joint.kind);
    for (std::size_t index = 0; index < kept.size(); ++index)
        if (impulses[index] != nullptr) *kept[index] = *impulses[index] * steps;

    // Box2D knows the direction of a joint's force only after it has solved the joint, which it skips while
    // both bodies sleep.
    if (!box_joint.GetBodyA()->IsAwake() && !box_joint.GetBodyB()->IsAwake()) return;
    const float per_second = steps * ticks_per_second;
    const float twist = joint.kind == JointKind::Weld ? std::abs(box_joint.GetReactionTorque(per_second)) /
                                                            radius_about(rigid, joint.first)
                                                      : 0;
    const float force = has_separate_ends(joint.kind)
                            ? std::abs(joint.impulse.x - joint.impulse.y) * ticks_per_second
                            : box_joint.GetReactionForce(per_second).Length();
    joint.load = (force + twist) / units::box_gravity;
}

}  // namespace scree
