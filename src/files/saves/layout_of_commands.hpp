#pragma once

#include "files/saves/layout_of_values.hpp"
#include "files/saves/soundness.hpp"
#include "scree/game/scene.hpp"

namespace scree {

// The layout of shapes, clips and commands in Scree's binary files.

void transfer(auto& archive, Either<Circle> auto& circle) {
    transfer(archive, circle.center);
    archive.number(circle.radius, 0, farthest_coordinate);
}

void transfer(auto& archive, Either<Line> auto& line) {
    transfer_all(archive, line.from, line.to, line.square);
    archive.number(line.width, 0, farthest_coordinate);
}

void transfer(auto& archive, Either<Ellipse> auto& ellipse) {
    transfer(archive, ellipse.box);
}

void transfer(auto& archive, Either<Stencil> auto& stencil) {
    transfer_all(archive, stencil.corner, stencil.value);
    archive.shared(stencil.bitmap, [&](auto& bitmap) { transfer_raster(archive, bitmap); });
    archive.shared(stencil.colors, [&](auto& colors) { transfer_raster(archive, colors); });
    archive.require(stencil.bitmap != nullptr, "a stencil has no bitmap");
}

void transfer(auto& archive, Either<Patch> auto& patch) {
    archive.text(patch.material);
    transfer_variant(archive, patch.shape);
}

void transfer_turn(auto& archive, auto& radians_a_tick) {
    archive.number(radians_a_tick, -8.0F, 8.0F);
}

void transfer(auto& archive, Either<Draw> auto& draw) {
    transfer_list(archive, draw.patches);
    archive.number(draw.fill, 0.0, 1.0);
    transfer_optional(archive, draw.temperature,
                      [&](auto& celsius) { archive.number(celsius, coldest_celsius, hottest_celsius); });
    transfer_choice(archive, draw.over, Over::OneMaterial);
    archive.text(draw.replaces);
    transfer_optional(archive, draw.body, [&](auto& body) {
        transfer_all(archive, body.velocity, body.is_player);
        transfer_turn(archive, body.spin);
    });
}

/// A Join, or a joint of a clip.
void transfer_joining(auto& archive, auto& joint) {
    transfer_choice(archive, joint.kind, JointKind::Rope);
    transfer_all(archive, joint.first, joint.second);
    transfer_turn(archive, joint.speed);
}

template <class Archive>
void transfer(Archive& archive, Either<Clip> auto& clip) {
    transfer_materials(archive, clip.materials);
    transfer_raster(archive, clip.atoms);
    transfer_raster(archive, clip.bodies);
    archive.number(clip.player);
    archive.list(clip.joints, [&](auto& joint) { transfer_joining(archive, joint); });
    if constexpr (Archive::reads) check_soundness(archive, clip);
}

void transfer(auto& archive, Either<Paste> auto& paste) {
    transfer_shared(archive, paste.clip);
    transfer(archive, paste.corner);
    archive.require(paste.clip != nullptr, "a paste has no clip");
}

void transfer(auto& archive, Either<Warm> auto& warm) {
    transfer(archive, warm.area);
    archive.number(warm.degrees, -1e4, 1e4);
}

void transfer(auto& archive, Either<Blast> auto& blast) {
    transfer(archive, blast.center);
    archive.number(blast.strength, 1, INT32_MAX);
}

void transfer(auto& archive, Either<Join> auto& join) {
    transfer_joining(archive, join);
}
void transfer(auto& archive, Either<Toggle> auto& toggle) {
    transfer(archive, toggle.cell);
}
void transfer(auto& archive, Either<Grab> auto& grab) {
    transfer(archive, grab.cell);
}
void transfer(auto& archive, Either<Pull> auto& pull) {
    transfer(archive, pull.cell);
}
void transfer(auto& archive, Either<Steer> auto& steer) {
    transfer(archive, steer.direction);
}
void transfer(auto& archive, Either<Fill> auto& fill) {
    transfer_all(archive, fill.cell, fill.material);
}
void transfer(auto& archive, Either<Push> auto& push) {
    transfer_all(archive, push.area, push.velocity);
}
void transfer(auto& archive, Either<Reschedule> auto& each) {
    transfer_choice(archive, each.schedule, Schedule::Margolus);
}
void transfer(auto& /*archive*/, Either<Clear> auto& /*clear*/) {}
void transfer(auto& /*archive*/, Either<LetGo> auto& /*let_go*/) {}

void transfer(auto& archive, Either<TimedCommand> auto& timed) {
    archive.number(timed.tick);
    transfer_variant(archive, timed.command);
}

}  // namespace scree
