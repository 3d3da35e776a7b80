// How joints are made, changed and lost, in the world's plain state. joints.cpp mirrors them in Box2D.

#include "bodies/joints/joining.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "scree/bodies/bodies.hpp"

namespace scree {
namespace {

bool is_intact(const BodyAccess& world, const Anchor& anchor) {
    if (anchor.body == Anchor::fixed_point) return true;
    if (anchor.body == Anchor::terrain)
        return world.matter.is_terrain(anchor.cell) || find_door(world.open_doors, anchor.cell) != nullptr;
    const Body* body = world.rigid.find_body(anchor.body);
    return body != nullptr && has_atom(body->slots.at(anchor.cell));
}

void wake_ends(BodyState& rigid, const Joint& joint) {
    for (const Anchor& anchor : {joint.first, joint.second})
        if (Body* body = rigid.find_body(anchor.body)) body->wake();
}

/// Attaches a joint's second side to whatever is at `cell`. `axis` is in world coordinates, and `progress` is
/// how far the joint has already turned or slid.
void mount(const BodyAccess& world, Joint& joint, Point cell, Vec2 axis, float progress) {
    joint.second = anchor_at(world.matter, world.rigid, cell, joint.first.body);
    const float turned = world.rigid.angle_of(joint.second);
    const Vec2 slid = joint.kind == JointKind::Piston ? axis * progress : Vec2{};
    const Vec2 gap = world.rigid.position_of(joint.first) - slid - world.rigid.position_of(joint.second);
    joint.pivot_on_second = has_separate_ends(joint.kind) ? Vec2{} : rotated(gap, -turned);
    joint.axis = rotated(axis, -turned);
    joint.angle = world.rigid.angle_of(joint.first) - turned - (is_hinge(joint.kind) ? progress : 0);
}

/// Returns the anchor for a joint's first side. Where bodies overlap, that is on the one whose center is
/// nearest, so that a motor turns the wheel and not the chassis.
Anchor first_anchor_at(const BodyAccess& world, Point cell) {
    const Anchor one = anchor_at(world.matter, world.rigid, cell);
    const Anchor other = anchor_at(world.matter, world.rigid, cell, one.body);
    const auto distance = [&](const Anchor& anchor) {
        return length(world.rigid.find_body(anchor.body)->center_in_world() - center_of(cell));
    };
    return other.on_body() && distance(other) < distance(one) ? other : one;
}

float span_of(const BodyState& rigid, const Joint& joint) {
    return std::max(1.0F, length(rigid.position_of(joint.first) - rigid.position_of(joint.second)));
}

bool suits(JointKind kind, const JointSettings& settings) {
    return settings.has_ordered_limits() && (kind != JointKind::Piston || settings.limits);
}

/// Gives a gear the ratio of its radii if it has none, and brings any other ratio into range.
void settle_ratio(const BodyState& rigid, Joint& gear) {
    float& ratio = gear.settings.ratio;
    ratio = ratio == 0 ? -rigid.ratio_of_radii(gear.first, gear.second)
                       : std::copysign(std::clamp(std::abs(ratio), JointSettings::lowest_ratio,
                                                  JointSettings::highest_ratio),
                                       ratio);
}

/// Moves a new gear's anchors to the axles of its bodies, so that it survives damage to their rims. Returns a
/// message that says why the bodies cannot be geared, or an empty string.
std::string seat_gear(const BodyState& rigid, Joint& gear, const Join& join) {
    constexpr float nearest_axles = 2;
    if (!gear.second.on_body())
        return fmt::format("there is no second body at {}, {} for this gear to turn. Draw the body first.",
                           join.second.x, join.second.y);
    for (const auto& [end, cell] : {std::pair(&gear.first, join.first), {&gear.second, join.second}}) {
        const Joint* axle = rigid.axle_of(*end);
        if (axle == nullptr)
            return fmt::format(
                "the body at {}, {} has no axle for this gear. Give it a pin, a motor or a dynamo first.",
                cell.x, cell.y);
        if (axle->first.body == end->body) *end = axle->first;
    }
    if (length(rigid.hub_of(gear.first) - rigid.hub_of(gear.second)) < nearest_axles)
        return "the two bodies of this gear turn about the same point. Give each an axle of its own.";
    settle_ratio(rigid, gear);
    return "";
}

/// Removes the gears that have lost an axle.
void drop_loose_gears(BodyState& rigid) {
    std::vector<int> ids;
    for (const Joint& joint : rigid.joints) {
        if (joint.kind != JointKind::Gear ||
            (rigid.axle_of(joint.first) != nullptr && rigid.axle_of(joint.second) != nullptr))
            continue;
        ids.push_back(joint.id);
        wake_ends(rigid, joint);
    }
    std::erase_if(rigid.joints, [&](const Joint& joint) { return std::ranges::binary_search(ids, joint.id); });
}

/// Cuts the wires whose atoms on bodies are gone. A wire on terrain is left alone, since it works again when a
/// conductor is drawn in its cell.
void cut_broken_wires(BodyAccess& world) {
    for (Joint& joint : world.rigid.joints) {
        if (!joint.wire || !joint.wire->on_body() || is_intact(world, *joint.wire)) continue;
        joint.wire.reset();
        joint.is_wire_cut = true;
    }
}

}  // namespace

void drop_broken_anchors(BodyAccess& world) {
    std::erase_if(world.rigid.joints, [&](const Joint& joint) {
        const bool snaps = joint.settings.breaking_load > 0 && joint.load > joint.settings.breaking_load;
        if (!snaps && is_intact(world, joint.first) && is_intact(world, joint.second)) return false;
        if (snaps)
            world.events.push_back(
                {.kind = Event::Kind::Break, .cell = world.rigid.cell_of(joint.first), .amount = 1});
        wake_ends(world.rigid, joint);
        return true;
    });
    drop_loose_gears(world.rigid);
    cut_broken_wires(world);
    for (Person& person : world.people) {
        std::optional<Vitals>& vitals = person.vitals;
        if (person.grip && !is_intact(world, person.grip->anchor)) person.grip.reset();
        if (vitals && vitals->carried && !is_intact(world, *vitals->carried)) vitals->carried.reset();
    }
}

std::string Bodies::join(Join join) {
    constexpr float shortest_axis = 0.01F;
    const Point first = join.first;
    if (is_tether(join.kind) && !anchor_at(world_.matter, world_.rigid, join.first).on_body())
        std::swap(join.first, join.second);
    Joint joint{.kind = join.kind, .first = first_anchor_at(world_, join.first), .settings = join.settings};
    if (!joint.first.on_body())
        return fmt::format("there is no body at {}, {} for this {} to hold. Draw the body first.", first.x,
                           first.y, name_of(join.kind));
    if (!suits(join.kind, join.settings) || length(join.axis) < shortest_axis)
        return fmt::format("this {} has no direction, or its limits are in the wrong order.",
                           name_of(join.kind));

    mount(world_, joint, join.second, join.axis * (1 / length(join.axis)), join.progress);
    if (join.kind == JointKind::Gear)
        if (std::string complaint = seat_gear(world_.rigid, joint, join); !complaint.empty()) return complaint;
    joint.id = ++world_.rigid.last_id;
    if (join.kind == JointKind::Rope) joint.length = std::max(span_of(world_.rigid, joint), join.length);
    if (join.kind == JointKind::Spring)
        joint.length = join.length > 0 ? std::max(1.0F, join.length) : span_of(world_.rigid, joint);
    if (join.wire) joint.wire = anchor_at(world_.matter, world_.rigid, *join.wire);
    world_.rigid.joints.push_back(joint);
    wake_ends(world_.rigid, joint);
    return "";
}

void Bodies::adjust(int joint_id, JointSettings settings) {
    Joint* joint = world_.rigid.find_joint(joint_id);
    if (joint == nullptr || !suits(joint->kind, settings)) return;
    // A hinge that gets its first limits forgets its whole turns, because otherwise it would unwind them all.
    if (const float turned = world_.rigid.progress_of(*joint); is_hinge(joint->kind) && !joint->settings.limits)
        joint->angle += turned - std::remainder(turned, 2 * std::numbers::pi_v<float>);
    joint->settings = settings;
    if (joint->kind == JointKind::Gear) settle_ratio(world_.rigid, *joint);
    wake_ends(world_.rigid, *joint);
    drop_physics();
}

void Bodies::rewire(int joint_id, std::optional<Point> wire) {
    Joint* joint = world_.rigid.find_joint(joint_id);
    if (joint == nullptr) return;
    joint->wire = wire ? std::optional(anchor_at(world_.matter, world_.rigid, *wire)) : std::nullopt;
    joint->is_wire_cut = false;
    wake_ends(world_.rigid, *joint);
}

void Bodies::remount(int joint_id, Point cell) {
    Joint* joint = world_.rigid.find_joint(joint_id);
    if (joint == nullptr || joint->kind == JointKind::Gear) return;
    wake_ends(world_.rigid, *joint);
    mount(world_, *joint, cell, world_.rigid.axis_of(*joint), world_.rigid.progress_of(*joint));
    if (is_tether(joint->kind)) joint->length = span_of(world_.rigid, *joint);
    wake_ends(world_.rigid, *joint);
    drop_physics();
}

void Bodies::unjoin(int joint_id) {
    if (const Joint* joint = world_.rigid.find_joint(joint_id)) wake_ends(world_.rigid, *joint);
    std::erase_if(world_.rigid.joints, [&](const Joint& joint) { return joint.id == joint_id; });
    drop_loose_gears(world_.rigid);
}

}  // namespace scree
