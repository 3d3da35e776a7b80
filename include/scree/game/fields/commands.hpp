#pragma once

#include "scree/game/fields/air.hpp"
#include "scree/game/fields/materials.hpp"
#include "scree/game/scene.hpp"

namespace scree {

// Shapes, clips and commands.

/// In radians a tick.
inline constexpr float fastest_stored_turn = 8;
/// In cells.
inline constexpr float longest_rope = 1e5F;

inline constexpr auto shape_names =
    std::to_array<std::string_view>({"rect", "circle", "line", "ellipse", "stencil"});
inline constexpr auto over_names = std::to_array<std::string_view>({"everything", "fluids", "one_material"});

constexpr const auto& names_for(const Shape& /*any*/) {
    static_assert(shape_names.size() == std::variant_size_v<Shape>);
    return shape_names;
}

constexpr const auto& names_for(const Command& /*any*/) {
    static_assert(command_names.size() == std::variant_size_v<Command>);
    return command_names;
}

constexpr const auto& names_for(Over /*any*/) {
    return over_names;
}

constexpr const auto& names_for(JointKind /*any*/) {
    return joint_names;
}

constexpr const auto& names_for(Schedule /*any*/) {
    return schedule_names;
}

void list_fields(auto& record, Either<Circle> auto& circle) {
    record.field("center", circle.center);
    record.field("radius", circle.radius, 0, farthest_coordinate);
}

void list_fields(auto& record, Either<Line> auto& line) {
    record.field("from", line.from);
    record.field("to", line.to);
    record.field("width", line.width, 0, farthest_coordinate);
    record.field("square", line.square);
}

void list_fields(auto& record, Either<Ellipse> auto& ellipse) {
    record.field("box", ellipse.box);
}

void list_fields(auto& record, Either<Stencil> auto& stencil) {
    record.field("corner", stencil.corner);
    record.field("bitmap", stencil.bitmap);
    record.field("value", stencil.value);
    record.field("colors", stencil.colors);
}

void list_fields(auto& record, Either<Patch> auto& patch) {
    record.field("material", patch.material);
    record.field("shape", patch.shape);
}

void list_fields(auto& record, Either<BodyOptions> auto& body) {
    record.field("velocity", body.velocity);
    record.field("spin", body.spin);
    record.field("player", body.is_player);
}

void list_fields(auto& record, Either<Draw> auto& draw) {
    record.field("patches", draw.patches);
    record.field("fill", draw.fill, 0.0, 1.0);
    record.field("temperature", draw.temperature, coldest_celsius, hottest_celsius);
    record.field("over", draw.over);
    record.field("replaces", draw.replaces);
    record.field("body", draw.body);
}

void list_fields(auto& record, Either<Join> auto& join) {
    record.field("kind", join.kind);
    record.field("first", join.first);
    record.field("second", join.second);
    record.field("speed", join.speed, -fastest_stored_turn, fastest_stored_turn);
    record.field("length", join.length, 0.0F, longest_rope);
}

void list_fields(auto& record, Either<Clip> auto& clip) {
    list_materials(record, clip.materials);
    list_atoms(record, clip.atoms, Clip::longest_side);
    record.field("owners", clip.owners);
    record.field("bodies", clip.bodies);
    record.field("joints", clip.joints);
}

void list_fields(auto& record, Either<Paste> auto& paste) {
    record.field("clip", paste.clip);
    record.field("corner", paste.corner);
}

void list_fields(auto& record, Either<Fill> auto& fill) {
    record.field("cell", fill.cell);
    record.field("material", fill.material);
}

void list_fields(auto& record, Either<Warm> auto& warm) {
    record.field("area", warm.area);
    record.field("degrees", warm.degrees, -1e4, 1e4);
}

void list_fields(auto& record, Either<Push> auto& push) {
    record.field("area", push.area);
    record.field("velocity", push.velocity, -1e4F, 1e4F);
}

void list_fields(auto& record, Either<Blast> auto& blast) {
    record.field("center", blast.center);
    record.field("strength", blast.strength, 1, INT32_MAX);
}

void list_fields(auto& record, Either<Toggle> auto& toggle) {
    record.field("cell", toggle.cell);
}

void list_fields(auto& record, Either<Grab> auto& grab) {
    record.field("cell", grab.cell);
}

void list_fields(auto& record, Either<Pull> auto& pull) {
    record.field("cell", pull.cell);
}

void list_fields(auto& record, Either<Steer> auto& steer) {
    record.field("direction", steer.direction);
}

void list_fields(auto& record, Either<Reschedule> auto& reschedule) {
    record.field("schedule", reschedule.schedule);
}

void list_fields(auto& /*record*/, Either<Clear> auto& /*clear*/) {}
void list_fields(auto& /*record*/, Either<LetGo> auto& /*let_go*/) {}

void list_fields(auto& record, Either<TimedCommand> auto& timed) {
    record.field("tick", timed.tick);
    record.field("command", timed.command);
}

}  // namespace scree
