#pragma once

#include "scree/game/fields/commands.hpp"

namespace scree {

// All of a world but its grid. What can be worked out again from the rest is left out.

inline constexpr int largest_count = 2'000'000'000;
/// For what is summed over the atoms of a body.
inline constexpr float largest_total = 1e15F;

constexpr const auto& names_for(Harm /*any*/) {
    return harm_names;
}
constexpr const auto& names_for(Backdrop /*any*/) {
    return backdrop_names;
}
constexpr const auto& names_for(Edges /*any*/) {
    return edge_names;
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

void list_fields(auto& record, Either<Calm> auto& calm) {
    record.field("position", calm.position);
    record.field("angle", calm.angle);
    record.field("ticks", calm.ticks, 0, largest_count);
    record.field("lift", calm.lift, -largest_total, largest_total);
    record.field("push", calm.push, -largest_total, largest_total);
}

/// Its mass and the like are those of its last reshaping, which the atoms that it has now cannot tell.
void list_fields(auto& record, Either<Body> auto& body) {
    record.field("id", body.id, 1, largest_count);
    record.field("slots", body.slots);
    list_atoms(record, body.atoms, Body::longest_side);
    record.field("placement", body.placement);
    record.field("motion", body.motion);
    record.field("awake", body.awake);
    record.field("player", body.is_player);
    record.field("frozen", body.is_frozen);
    record.field("balloon", body.is_balloon);
    record.field("roused", body.roused);
    record.field("damaged", body.damaged);
    record.field("mass", body.mass, 0.01F, largest_float);
    record.field("inertia", body.inertia, 0.001F, largest_total);
    record.field("center", body.center);
    record.field("heart", body.heart);
    record.field("friction", body.friction, 0.0F, 2.0F);
    record.field("bounce", body.bounce, 0.0F, 1.0F);
    record.field("calm", body.calm);
    record.field("support", body.support);
    record.field("support_spin", body.support_spin);
}

void list_fields(auto& record, Either<Anchor> auto& anchor) {
    record.field("body", anchor.body, Anchor::thin_air, largest_count);
    record.field("cell", anchor.cell);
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
    record.field("load", joint.load, 0.0F, largest_total);
    record.field("length", joint.length, 0.0F, longest_rope);
    record.field("impulse", joint.impulse, -largest_total, largest_total);
    record.field("angular_impulse", joint.angular_impulse, -largest_total, largest_total);
}

void list_fields(auto& record, Either<Contact> auto& contact) {
    record.field("bodies", contact.bodies);
    record.field("point", contact.point);
    record.field("normal_impulse", contact.normal_impulse, 0.0F, largest_total);
    record.field("tangent_impulse", contact.tangent_impulse, -largest_total, largest_total);
}

void list_fields(auto& record, Either<Blow> auto& blow) {
    record.field("sides", blow.sides);
    record.field("way", blow.way);
    record.field("speeds", blow.speeds, -1e4F, 1e4F);
    record.field("mass", blow.mass, 0.0F, largest_float);
}

void list_fields(auto& record, Either<Vitals> auto& vitals) {
    record.field("home", vitals.home);
    list_atoms(record, vitals.figure, Body::longest_side);
    record.field("health", vitals.health, 0.0F, 1.0F);
    record.field("breath", vitals.breath, 0.0F, 1.0F);
    record.field("harm", vitals.harm);
    record.field("ticks_dead", vitals.ticks_dead, 0, Vitals::ticks_to_return);
    record.field("steady", vitals.is_steady);
    record.field("facing", vitals.facing);
    record.field("carried", vitals.carried);
}

void list_fields(auto& record, Either<Grip> auto& grip) {
    record.field("id", grip.id);
    record.field("anchor", grip.anchor);
    record.field("target", grip.target);
}

/// But for the tick and the seals, which the hash leaves out: a seal only wakes liquid, and so changes no
/// result. While Box2D runs, it has the `contacts` and the state does not.
void list_state(auto& record, Either<WorldState> auto& state, auto& contacts) {
    record.field("seed", state.seed);
    record.field("schedule", state.schedule);
    record.field("particles", state.particles);

    record.field("unlooked", state.unlooked);
    record.field("becalmed", state.becalmed);
    record.field("blasts", state.blasts);
    record.field("air", state.air);
    record.field("open_doors", state.open_doors);
    record.field("cuts", state.cuts);
    record.field("footings", state.footings);
    record.field("bodies", state.bodies);
    record.field("joints", state.joints);
    record.field("contacts", contacts);
    record.field("grip", state.grip);
    record.field("steering", state.steering);
    record.field("blows", state.blows);
    record.field("vitals", state.vitals);
    record.field("challenge", state.challenge);
    record.field("last_id", state.last_id, 0, largest_count);
}

}  // namespace scree
