#pragma once

#include "scree/game/fields/air.hpp"
#include "scree/game/fields/bodies.hpp"
#include "scree/game/fields/challenge.hpp"
#include "scree/game/scene.hpp"

namespace scree {

// The stored fields of shapes, clips and commands. transfer.hpp says how these lists are used.

inline constexpr auto shape_names =
    std::to_array<std::string_view>({"rect", "circle", "line", "ellipse", "stencil", "polygon"});
inline constexpr auto over_names =
    std::to_array<std::string_view>({"everything", "fluids", "one_material", "all_but_circuitry"});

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

void list_fields(auto& record, Either<Polygon> auto& polygon) {
    record.field("corners", polygon.corners);
}

void list_fields(auto& record, Either<Patch> auto& patch) {
    record.field("material", patch.material);
    record.field("shape", patch.shape);
}

void list_fields(auto& record, Either<BodyOptions> auto& body) {
    record.field("velocity", body.velocity);
    record.field("spin", body.spin);
    record.field("player", body.is_player);
    record.field("frozen", body.is_frozen);
    record.field("overlaps", body.overlaps);
}

void list_fields(auto& record, Either<Draw> auto& draw) {
    record.field("patches", draw.patches);
    record.field("fill", draw.fill, 0.0, 1.0);
    record.field("temperature", draw.temperature, coldest_celsius, hottest_celsius);
    record.field("color", draw.color);
    record.field("over", draw.over);
    record.field("replaces", draw.replaces);
    record.field("body", draw.body);
}

void list_fields(auto& record, Either<Adjust> auto& adjust) {
    record.field("joint", adjust.joint);
    record.field("settings", adjust.settings);
}

void list_fields(auto& record, Either<Rewire> auto& rewire) {
    record.field("joint", rewire.joint);
    record.field("wire", rewire.wire);
}

void list_fields(auto& record, Either<Remount> auto& remount) {
    record.field("joint", remount.joint);
    record.field("cell", remount.cell);
}

void list_fields(auto& record, Either<Unjoin> auto& unjoin) {
    record.field("joint", unjoin.joint);
}

void list_fields(auto& record, Either<Arrange> auto& arrange) {
    record.field("body", arrange.body);
    record.field("center", arrange.center);
    record.field("angle", arrange.angle);
}

void list_fields(auto& record, Either<Freeze> auto& freeze) {
    record.field("body", freeze.body);
    record.field("frozen", freeze.is_frozen);
}

void list_fields(auto& record, Either<Remove> auto& remove) {
    record.field("body", remove.body);
}

void list_fields(auto& record, Either<Spray> auto& spray) {
    record.field("material", spray.material);
}

void list_fields(auto& record, Either<Join> auto& join) {
    record.field("kind", join.kind);
    record.field("first", join.first);
    record.field("second", join.second);
    record.field("settings", join.settings);
    record.field("length", join.length, 0.0F, longest_rope);
    record.field("axis", join.axis, -1.0F, 1.0F);
    record.field("progress", join.progress, -longest_rope, longest_rope);
    record.field("wire", join.wire);
}

/// Lists a clip's fields other than its materials and its grid, which a share code stores in its own way.
void list_contents(auto& record, Either<Clip> auto& clip) {
    record.field("bodies", clip.bodies);
    record.field("joints", clip.joints);
    record.field("particles", clip.particles);
    record.field("open_doors", clip.open_doors);
    record.field("chambers", clip.chambers);
    record.field("signs", clip.signs);
}

void list_fields(auto& record, Either<Clip> auto& clip) {
    list_materials(record, clip.materials);
    list_atoms(record, clip.atoms, Clip::longest_side);
    list_contents(record, clip);
}

void list_fields(auto& record, Either<Cut> auto& cut) {
    record.field("area", cut.area);
}

void list_fields(auto& record, Either<Convert> auto& convert) {
    record.field("area", convert.area);
    record.field("material", convert.material);
    record.field("temperature", convert.temperature, coldest_celsius, hottest_celsius);
}

void list_fields(auto& record, Either<SetSigns> auto& change) {
    record.field("signs", change.signs);
}

void list_fields(auto& record, Either<Redefine> auto& redefine) {
    list_catalogue(record, redefine.materials);
    record.field("renamed_from", redefine.renaming.from);
    record.field("renamed_to", redefine.renaming.to);
}

void list_fields(auto& record, Either<Paste> auto& paste) {
    record.field("clip", paste.clip);
    record.field("corner", paste.corner);
}

void list_fields(auto& record, Either<Fill> auto& fill) {
    record.field("cell", fill.cell);
    record.field("material", fill.material);
    record.field("color", fill.color);
}

void list_fields(auto& record, Either<Tint> auto& tint) {
    record.field("shape", tint.shape);
    record.field("color", tint.color);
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

void list_fields(auto& record, Either<Steering> auto& steering) {
    record.field("direction", steering.direction);
    record.field("shifted", steering.shifted);
}

void list_fields(auto& record, Either<SetStructures> auto& change) {
    record.field("mode", change.mode);
}

void list_fields(auto& record, Either<Reschedule> auto& reschedule) {
    record.field("schedule", reschedule.schedule);
}

void list_fields(auto& /*record*/, Either<Clear> auto& /*clear*/) {}
void list_fields(auto& /*record*/, Either<LetGo> auto& /*let_go*/) {}
void list_fields(auto& /*record*/, Either<Carry> auto& /*carry*/) {}

void list_fields(auto& /*record*/, Either<Undo> auto& /*undo*/) {}
void list_fields(auto& /*record*/, Either<Leave> auto& /*leave*/) {}
void list_fields(auto& /*record*/, Either<PlayAlone> auto& /*play_alone*/) {}

inline constexpr auto role_names = std::to_array<std::string_view>({"unrecorded", "begins", "continues"});
constexpr const auto& names_for(Order::Role /*any*/) {
    return role_names;
}

/// Format 2 stored the command alone.
template <class Archive>
void transfer(Archive& archive, Either<Order> auto& order) {
    transfer(archive, order.command);
    if constexpr (Archive::reads)
        if (archive.version() == 2) return;
    archive.number(order.person, PersonId{0}, PersonId{most_people - 1});
    transfer(archive, order.role);
}

void list_fields(auto& record, Either<TimedCommand> auto& timed) {
    record.field("tick", timed.tick);
    record.field("command", timed.command);
}

}  // namespace scree
