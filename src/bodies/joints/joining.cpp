// How joints are made, changed and lost, in the world's plain state. joints.cpp mirrors them in Box2D.

#include "bodies/joints/joining.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "scree/bodies/bodies.hpp"

namespace scree {
namespace {

bool is_intact(const World& world, const Anchor& anchor) {
    if (anchor.body == Anchor::thin_air) return true;
    if (anchor.body == Anchor::terrain)
        return world.is_terrain(anchor.cell) || world.open_door_at(anchor.cell) != nullptr;
    const Body* body = world.find_body(anchor.body);
    return body != nullptr && has_atom(body->slots.at(anchor.cell));
}

void wake_ends(World& world, const Joint& joint) {
    for (const Anchor& anchor : {joint.first, joint.second})
        if (Body* body = world.find_body(anchor.body)) body->wake();
}

/// Has the joint's second side be what is at a cell. `axis` is as the grid shows it.
void mount(const World& world, Joint& joint, Point cell, Vec2 axis, float progress) {
    joint.second = world.anchor_at(cell, joint.first.body);
    const float turned = world.angle_of(joint.second);
    const Vec2 slid = joint.kind == JointKind::Piston ? axis * progress : Vec2{};
    const Vec2 gap = world.position_of(joint.first) - slid - world.position_of(joint.second);
    joint.pivot_on_second = is_tether(joint.kind) ? Vec2{} : rotated(gap, -turned);
    joint.axis = rotated(axis, -turned);
    joint.angle = world.angle_of(joint.first) - turned - (is_hinge(joint.kind) ? progress : 0);
}

float span_of(const World& world, const Joint& joint) {
    return std::max(1.0F, length(world.position_of(joint.first) - world.position_of(joint.second)));
}

bool suits(JointKind kind, const JointSettings& settings) {
    return settings.has_ordered_limits() && (kind != JointKind::Piston || settings.limits);
}

}  // namespace

void drop_broken_anchors(World& world) {
    std::erase_if(world.joints, [&](const Joint& joint) {
        const bool snaps = joint.settings.breaking_load > 0 && joint.load > joint.settings.breaking_load;
        if (!snaps && is_intact(world, joint.first) && is_intact(world, joint.second)) return false;
        if (snaps)
            world.events.push_back(
                {.kind = Event::Kind::Break, .cell = world.cell_of(joint.first), .amount = 1});
        wake_ends(world, joint);
        return true;
    });
    if (world.grip && !is_intact(world, world.grip->anchor)) world.grip.reset();
    if (world.vitals && world.vitals->carried && !is_intact(world, *world.vitals->carried))
        world.vitals->carried.reset();
}

std::string Bodies::join(Join join) {
    constexpr float shortest_axis = 0.01F;
    const Point first = join.first;
    if (is_tether(join.kind) && !world_.anchor_at(join.first).on_body()) std::swap(join.first, join.second);
    Joint joint{.kind = join.kind, .first = world_.anchor_at(join.first), .settings = join.settings};
    if (!joint.first.on_body())
        return fmt::format("there is no body at {}, {} for this {} to hold. Draw the body first.", first.x,
                           first.y, name_of(join.kind));
    if (!suits(join.kind, join.settings) || length(join.axis) < shortest_axis)
        return fmt::format("this {} has no direction, or its limits are in the wrong order.",
                           name_of(join.kind));

    joint.id = ++world_.last_id;
    mount(world_, joint, join.second, join.axis * (1 / length(join.axis)), join.progress);
    if (join.kind == JointKind::Rope) joint.length = std::max(span_of(world_, joint), join.length);
    if (join.kind == JointKind::Spring)
        joint.length = join.length > 0 ? std::max(1.0F, join.length) : span_of(world_, joint);
    if (join.wire) joint.wire = world_.anchor_at(*join.wire);
    world_.joints.push_back(joint);
    wake_ends(world_, joint);
    return "";
}

void Bodies::adjust(int joint_id, JointSettings settings) {
    Joint* joint = world_.find_joint(joint_id);
    if (joint == nullptr || !suits(joint->kind, settings)) return;
    // A wheel that is given limits must not unwind all its turns.
    if (const float turned = world_.progress_of(*joint); is_hinge(joint->kind) && !joint->settings.limits)
        joint->angle += turned - std::remainder(turned, 2 * std::numbers::pi_v<float>);
    joint->settings = settings;
    wake_ends(world_, *joint);
    drop_physics();
}

void Bodies::rewire(int joint_id, std::optional<Point> wire) {
    Joint* joint = world_.find_joint(joint_id);
    if (joint == nullptr) return;
    joint->wire = wire ? std::optional(world_.anchor_at(*wire)) : std::nullopt;
    wake_ends(world_, *joint);
}

void Bodies::remount(int joint_id, Point cell) {
    Joint* joint = world_.find_joint(joint_id);
    if (joint == nullptr) return;
    wake_ends(world_, *joint);
    mount(world_, *joint, cell, world_.axis_of(*joint), world_.progress_of(*joint));
    if (is_tether(joint->kind)) joint->length = span_of(world_, *joint);
    wake_ends(world_, *joint);
    drop_physics();
}

void Bodies::unjoin(int joint_id) {
    if (const Joint* joint = world_.find_joint(joint_id)) wake_ends(world_, *joint);
    std::erase_if(world_.joints, [&](const Joint& joint) { return joint.id == joint_id; });
}

}  // namespace scree
