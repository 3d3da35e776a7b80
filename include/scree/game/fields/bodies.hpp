#pragma once

#include "scree/game/fields/materials.hpp"
#include "scree/world/world.hpp"

namespace scree {

// The stored fields of particles, bodies and joints, which both a world and a clip hold. transfer.hpp says how
// these lists are used.

inline constexpr int largest_count = 2'000'000'000;
/// The limit for quantities that are summed over the atoms of a body, such as its inertia.
inline constexpr float largest_total = 1e15F;
/// The limit for a joint's length, in cells.
inline constexpr float longest_rope = 1e5F;

constexpr const auto& names_for(JointKind /*any*/) {
    return joint_names;
}

constexpr const auto& names_for(Keys /*any*/) {
    return keys_names;
}

void list_fields(auto& record, Either<Particle> auto& particle) {
    record.field("atom", particle.atom);
    record.field("position", particle.position);
    record.field("velocity", particle.velocity);
    record.field("waited", particle.waited, 0, largest_count);
}

void list_fields(auto& record, Either<PlacedAtom> auto& placed) {
    record.field("cell", placed.cell);
    record.field("atom", placed.atom);
}

void list_fields(auto& record, Either<Placement> auto& placement) {
    record.field("pivot", placement.pivot);
    record.field("origin", placement.origin);
    record.field("quarter_turns", placement.quarter_turns, 0, 3);
    record.field("shear_x", placement.shear_x, -1.0F, 1.0F);
    record.field("shear_y", placement.shear_y, -1.0F, 1.0F);
    record.field("angle", placement.angle);
}

void list_fields(auto& record, Either<Motion> auto& motion) {
    record.field("position", motion.position);
    record.field("angle", motion.angle);
    record.field("velocity", motion.velocity);
    record.field("spin", motion.spin);
}

constexpr const auto& names_for(StructureMode /*any*/) {
    return structure_mode_names;
}

void list_fields(auto& record, Either<BodyStress> auto& stress) {
    record.field("harmed", stress.is_harmed);
    record.field("allowance", stress.allowance, 0.0F, largest_float);
    record.field("urgency", stress.urgency, 0.0F, largest_float);
}

void list_fields(auto& record, Either<SleepState> auto& sleep) {
    record.field("position", sleep.position);
    record.field("angle", sleep.angle);
    record.field("ticks", sleep.ticks, 0, largest_count);
    record.field("lift", sleep.lift, -largest_total, largest_total);
    record.field("push", sleep.push, -largest_total, largest_total);
    record.field("grace_ticks", sleep.grace_ticks, 0, largest_count);
    record.field("is_lodged", sleep.is_lodged);
}

/// A body's mass, inertia and the like are stored, and not computed again. They date from its last reshaping,
/// and its atoms may have changed since.
void list_fields(auto& record, Either<Body> auto& body) {
    record.field("id", body.id, 1, largest_count);
    record.field("slots", body.slots);
    list_atoms(record, body.atoms, Body::longest_side);
    record.field("placement", body.placement);
    record.field("motion", body.motion);
    record.field("awake", body.awake);
    record.field("person", body.author.person, PersonId{0}, PersonId{most_people - 1});
    record.field("action", body.author.action);
    record.field("player", body.is_player);
    record.field("frozen", body.is_frozen);
    record.field("balloon", body.is_balloon);
    record.field("wake_pending", body.is_wake_pending);
    record.field("damaged", body.damaged);
    record.field("mass", body.mass, 0.01F, largest_float);
    record.field("inertia", body.inertia, 0.001F, largest_total);
    record.field("center", body.center);
    record.field("central_slot", body.central_slot);
    record.field("friction", body.friction, 0.0F, 2.0F);
    record.field("bounce", body.bounce, 0.0F, 1.0F);
    record.field("sleep", body.sleep);
    record.field("stress", body.stress);
    record.field("support", body.support);
    record.field("support_spin", body.support_spin);
}

void list_fields(auto& record, Either<Anchor> auto& anchor) {
    record.field("body", anchor.body, Anchor::fixed_point, largest_count);
    record.field("cell", anchor.cell);
}

void list_fields(auto& record, Either<JointSettings> auto& settings) {
    using Limits = JointSettings;
    record.field("speed", settings.speed, -Limits::fastest, Limits::fastest);
    record.field("strength", settings.strength, Limits::weakest, Limits::strongest);
    record.field("limits", settings.limits, -Limits::farthest_limit, Limits::farthest_limit);
    record.field("frequency", settings.frequency, Limits::lowest_frequency, Limits::highest_frequency);
    record.field("damping", settings.damping, 0.0F, 1.0F);
    record.field("breaking_load", settings.breaking_load, 0.0F, Limits::greatest_load);
    record.field("keys", settings.keys);
    record.field("ratio", settings.ratio, -Limits::highest_ratio, Limits::highest_ratio);
}

void list_fields(auto& record, Either<Joint> auto& joint) {
    record.field("id", joint.id, 1, largest_count);
    record.field("kind", joint.kind);
    record.field("first", joint.first);
    record.field("second", joint.second);
    record.field("pivot_on_second", joint.pivot_on_second);
    record.field("settings", joint.settings);
    record.field("angle", joint.angle);
    record.field("axis", joint.axis);
    record.field("wire", joint.wire);
    record.field("wire_cut", joint.is_wire_cut);
    record.field("load", joint.load, 0.0F, largest_total);
    record.field("length", joint.length, 0.0F, longest_rope);
    record.field("impulse", joint.impulse, -largest_total, largest_total);
    record.field("angular_impulse", joint.angular_impulse, -largest_total, largest_total);
    record.field("energy_debt", joint.energy_debt, -largest_total, largest_total);
}

}  // namespace scree
