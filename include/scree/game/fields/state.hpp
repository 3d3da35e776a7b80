#pragma once

#include "scree/game/fields/commands.hpp"

namespace scree {

// The stored fields of `WorldState`, which is all of a world but its grid. Values that can be derived from the
// others are left out.

constexpr const auto& names_for(Harm /*any*/) {
    return harm_names;
}
constexpr const auto& names_for(Backdrop /*any*/) {
    return backdrop_names;
}
constexpr const auto& names_for(Edges /*any*/) {
    return edge_names;
}

void list_fields(auto& record, Either<Contact> auto& contact) {
    record.field("bodies", contact.bodies);
    record.field("point", contact.point);
    record.field("normal_impulse", contact.normal_impulse, 0.0F, largest_total);
    record.field("tangent_impulse", contact.tangent_impulse, -largest_total, largest_total);
    record.field("force", contact.force);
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

void transfer(auto& archive, Either<ActionRecord::Edit> auto& edit) {
    archive.number(edit.x);
    archive.number(edit.y);
    archive.number(edit.before);
    archive.number(edit.after);
    transfer(archive, edit.paint);
}

void list_fields(auto& record, Either<ActionRecord> auto& action) {
    record.field("number", action.number);
    record.field("materials", action.materials);
    record.field("edits", action.edits);
    record.field("joints", action.joints);
    record.field("has_lasting_part", action.has_lasting_part);
}

void list_fields(auto& record, Either<Person> auto& person) {
    record.field("grip", person.grip);
    record.field("steering", person.steering);
    record.field("vitals", person.vitals);
    record.field("actions", person.actions);
    record.field("last_action", person.last_action, 0, Author::largest_action);
}

void list_fields(auto& record, Either<LiquidChunk::Piece> auto& piece) {
    record.field("block", piece.block, 0, LiquidChunk::blocks - 1);
    record.field("cells", piece.cells);
    record.field("pressure", piece.pressure, -largest_liquid_pressure, largest_liquid_pressure);
}

void list_fields(auto& record, Either<LiquidChunk> auto& chunk) {
    record.field("position", chunk.position);
    record.field("signature", chunk.signature);
    record.field("needs_levelling", chunk.needs_levelling);
    record.field("pressures", chunk.pressures, -largest_liquid_pressure, largest_liquid_pressure);
    record.field("pieces", chunk.pieces);
}

void list_fields(auto& record, Either<SleepTimer> auto& timer) {
    record.field("cell", timer.cell);
    record.field("ticks", timer.ticks, 0, largest_count);
    record.field("nearly_slow_ticks", timer.nearly_slow_ticks, 0, largest_count);
    record.field("shape", timer.shape);
}

void list_fields(auto& record, Either<LiquidState> auto& liquid) {
    record.field("chunks", liquid.chunks);
    record.field("timers", liquid.timers);
}

void list_fields(auto& record, Either<DamagedChunk> auto& chunk) {
    record.field("position", chunk.position);
    record.field("due", chunk.due);
    record.field("lost", chunk.lost);
}

void list_fields(auto& record, Either<StructureState> auto& structures) {
    record.field("mode", structures.mode);
    record.field("chunks", structures.chunks);
    record.field("last_checked", structures.last_checked);
    record.field("urgent", structures.urgent);
    record.field("work_owed", structures.work_owed, 0, largest_count);
}

void list_state(auto& record, Either<WorldState> auto& state) {
    record.field("seed", state.seed);
    record.field("schedule", state.schedule);
    record.field("particles", state.particles);
    record.field("liquid", state.liquid);
    record.field("blasts", state.blasts);
    record.field("air", state.air);
    record.field("open_doors", state.open_doors);
    record.field("cuts", state.cuts);
    record.field("footings", state.footings);
    record.field("structures", state.structures);
    record.field("bodies", state.bodies);
    record.field("joints", state.joints);
    record.field("contacts", state.contacts);
    record.field("blows", state.blows);
    // The first person's fields are stored as the world's own, and any other people in a list.
    list_fields(record, state.people.front());
    std::vector<Person> others(state.people.begin() + 1, state.people.end());
    record.field("other_people", others);
    if constexpr (std::remove_reference_t<decltype(record)>::reads) append(state.people, others);
    record.field("challenge", state.challenge);
    record.field("stopped_scripts", state.stopped_scripts);
    record.field("last_id", state.last_id, 0, largest_count);
}

}  // namespace scree
