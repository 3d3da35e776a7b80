#include "bodies/physics/point_loads.hpp"

#include "bodies/physics/units.hpp"

namespace scree {

namespace {

/// The impulse that a joint gave its first body. `Joint::impulse` has Box2D's own terms for each kind.
Vec2 impulse_on_first(const BodyState& rigid, const Joint& joint) {
    if (is_tether(joint.kind)) {
        const Vec2 span = rigid.position_of(joint.first) - rigid.position_of(joint.second);
        return span * ((joint.impulse.y - joint.impulse.x) / std::max(length(span), 1.0F));
    }
    return joint.kind == JointKind::Piston ? rotated(joint.impulse, rigid.axis_of(joint)) : joint.impulse;
}

}  // namespace

void add_loads_of_contacts(std::span<const Contact> contacts, std::vector<PointLoad>& loads) {
    for (const Contact& contact : contacts) {
        if (contact.force == Vec2{}) continue;
        loads.push_back({contact.bodies[0], contact.point, contact.force * -1});
        loads.push_back({contact.bodies[1], contact.point, contact.force});
    }
}

void add_loads_of_joints(const BodyState& rigid, std::vector<PointLoad>& loads) {
    for (const Joint& joint : rigid.joints) {
        // A gear only turns its wheels, whose pins bear the load.
        if (joint.kind == JointKind::Gear) continue;
        const Vec2 force = impulse_on_first(rigid, joint) * units::weights_per_impulse;
        const float torque = joint.angular_impulse * units::weights_per_impulse * units::cells_per_metre;
        const Vec2 first = rigid.position_of(joint.first);
        const Vec2 second = rigid.position_of(joint.second);
        loads.push_back({joint.first.body, first, force, torque});
        loads.push_back({joint.second.body, second, force * -1, -torque - cross(first - second, force)});
    }
}

}  // namespace scree
