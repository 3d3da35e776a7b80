#include "bodies/joints/drives.hpp"

#include "bodies/tuning.hpp"

namespace scree {
namespace {

using namespace tuning::joints;

int pressed(const Steering& steering, Keys keys) {
    switch (keys) {
        case Keys::LeftRight: return steering.direction.x;
        case Keys::UpDown: return steering.direction.y;
        case Keys::ShiftLeftRight: return steering.shifted.x;
        case Keys::ShiftUpDown: return steering.shifted.y;
        default: return 0;
    }
}

/// Everybody's keys drive a machine, and opposite keys cancel.
int pressed(std::span<const Person> people, Keys keys) {
    int sum = 0;
    for (const Person& person : people) sum += pressed(person.steering, keys);
    return sign(sum);
}

/// Returns the direction in which a joint's wire and keys drive it: -1, 0 or 1.
int way_of(const BodyAccess& world, const Joint& joint) {
    const bool is_on = is_switched_on(world, joint);
    if (joint.settings.keys != Keys::None) return is_on ? pressed(world.people, joint.settings.keys) : 0;
    if (joint.kind == JointKind::Piston) return is_on ? 1 : -1;
    // A winch winds in while it is on, and pays out again if a limit says how far.
    if (joint.kind == JointKind::Rope)
        return !joint.is_wired() ? 0 : is_on ? -1 : joint.settings.limits ? 1 : 0;
    return is_on ? 1 : 0;
}

}  // namespace

bool is_switched_on(const BodyAccess& world, const Joint& joint) {
    return joint.wire ? is_live(world.grid, world.rigid, world.open_doors, *joint.wire) : !joint.is_wire_cut;
}

float wanted_speed(const BodyAccess& world, const Joint& joint) {
    if (!can_be_driven(joint.kind)) return 0;
    const float speed = joint.settings.speed * static_cast<float>(way_of(world, joint));
    if (speed == 0 || (!joint.settings.limits && joint.kind == JointKind::Motor)) return speed;

    auto [low, high] = joint.settings.limits.value_or(std::array{shortest_rope, JointSettings::farthest_limit});
    if (joint.kind == JointKind::Rope) low = std::max(low, shortest_rope);
    const float left = speed > 0 ? high - world.rigid.progress_of(joint) : world.rigid.progress_of(joint) - low;
    if (left < (joint.kind == JointKind::Motor ? arrived_radians : arrived_cells)) return 0;
    return std::clamp(speed, -left, left);
}

void drive_joints(BodyAccess& world) {
    for (const Person& person : world.people)
        if (person.grip) world.rigid.find_body(person.grip->anchor.body)->wake();
    for (Joint& joint : world.rigid.joints) {
        const float speed = wanted_speed(world, joint);
        // A gear that disengages under load lets go of whatever it held still.
        const bool lets_go =
            joint.kind == JointKind::Gear && joint.impulse != Vec2{} && !is_switched_on(world, joint);
        if (speed == 0 && !lets_go) continue;
        for (const Anchor& anchor : {joint.first, joint.second})
            if (Body* body = world.rigid.find_body(anchor.body)) body->wake();
        if (joint.kind != JointKind::Rope) continue;
        const float stretch =
            length(world.rigid.position_of(joint.first) - world.rigid.position_of(joint.second)) - joint.length;
        if (speed > 0 || stretch < winch_slip) joint.length += speed;
    }
}

}  // namespace scree
