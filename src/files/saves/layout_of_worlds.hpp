#pragma once

#include "files/saves/layout_of_commands.hpp"
#include "scree/files/saves/world_file.hpp"
#include "scree/game/recording.hpp"
#include "scree/world/census.hpp"

namespace scree {

// The layout of worlds and recordings in Scree's binary files.

inline constexpr int largest_id = 2'000'000'000;

void transfer(auto& archive, Either<Slot> auto& slot) {
    transfer_choice(archive, slot, Slot::Hidden);
}

void transfer(auto& archive, Either<Particle> auto& particle) {
    transfer_all(archive, particle.atom, particle.position, particle.velocity);
    archive.number(particle.waited, 0, largest_id);
}

void transfer(auto& archive, Either<Current> auto& current) {
    transfer_all(archive, current.surface, current.opening);
    archive.number(current.speed, -64.0F, 64.0F);
    archive.number(current.spare, -1.0F, 1.0F);
    archive.number(current.liquid, 0, 255);
}

void transfer(auto& archive, Either<Placement> auto& placement) {
    transfer_all(archive, placement.pivot, placement.origin, placement.angle);
    archive.number(placement.quarter_turns, 0, 3);
    archive.number(placement.shear_x, -1.0F, 1.0F);
    archive.number(placement.shear_y, -1.0F, 1.0F);
}

void transfer(auto& archive, Either<Body> auto& body) {
    archive.number(body.id, 1, largest_id);
    transfer_raster(archive, body.slots);
    transfer_raster(archive, body.atoms);
    transfer_all(archive, body.placement, body.motion.position, body.motion.angle, body.motion.velocity,
                 body.motion.spin);
    transfer_all(archive, body.awake, body.is_player, body.roused, body.damaged);
    archive.number(body.atom_count);
    archive.number(body.hidden_count);
    archive.number(body.mass, 0.01F, largest_float);
    archive.number(body.inertia, 0.001F, 1e15F);
    archive.number(body.friction, 0.0F, 2.0F);
    archive.number(body.bounce, 0.0F, 1.0F);
    transfer_all(archive, body.center, body.calm.position, body.calm.angle);
    archive.number(body.calm.lift, -1e12F, 1e12F);
    archive.number(body.calm.ticks, 0, largest_id);
}

void transfer(auto& archive, Either<Anchor> auto& anchor) {
    archive.number(anchor.body, Anchor::thin_air, largest_id);
    transfer(archive, anchor.cell);
}

void transfer(auto& archive, Either<Joint> auto& joint) {
    archive.number(joint.id, 1, largest_id);
    transfer_choice(archive, joint.kind, JointKind::Rope);
    transfer_all(archive, joint.first, joint.second, joint.pivot_on_second);
    transfer_turn(archive, joint.speed);
    archive.number(joint.length, 0.0F, 1e5F);
}

void transfer(auto& archive, Either<Contact> auto& contact) {
    for (auto& id : contact.bodies) archive.number(id);
    transfer(archive, contact.point);
    archive.number(contact.normal_impulse, 0.0F, 1e15F);
    archive.number(contact.tangent_impulse, -1e15F, 1e15F);
}

/// Impulses are left out, since none outlasts a tick.
void transfer(auto& archive, Either<WorldState> auto& state) {
    archive.number(state.seed);
    archive.number(state.tick, std::int64_t{0}, INT64_MAX / 2);
    transfer_choice(archive, state.schedule, Schedule::Margolus);
    transfer_list(archive, state.particles);
    transfer_list(archive, state.currents);
    transfer_list(archive, state.blasts);
    transfer_list(archive, state.bodies);
    transfer_list(archive, state.joints);
    transfer_list(archive, state.contacts);
    transfer_optional(archive, state.grip, [&](auto& grip) {
        archive.number(grip.id);
        transfer_all(archive, grip.anchor, grip.target);
    });
    transfer(archive, state.steering);
    archive.number(state.last_id, 0, largest_id);
    transfer_list(archive, state.cuts);
}

template <class Archive>
void transfer(Archive& archive, Either<PackedChunk> auto& chunk) {
    transfer_all(archive, chunk.position, chunk.uneven_rows);
    std::size_t rows = 0;
    for (auto& fresh : chunk.fresh_rows) {
        transfer(archive, fresh);
        rows += std::popcount(fresh);
    }
    if constexpr (Archive::reads) chunk.rows.resize(rows * chunk_size);
    archive.raw(chunk.rows);
    transfer_list(archive, chunk.dirty);
    archive.require(chunk.dirty.empty() || chunk.dirty.size() == chunk_size, "a chunk has a wrong mask");
}

template <class Archive>
void transfer(Archive& archive, Either<WorldImage> auto& image) {
    transfer_materials(archive, image.materials);
    archive.number(image.size.x, Grid::smallest_side, Grid::largest_side);
    archive.number(image.size.y, Grid::smallest_side, Grid::largest_side);
    transfer_choice(archive, image.edges, Edges::Open);
    archive.list(image.pieces, [&](auto& piece) {
        transfer_shared(archive, piece.chunk);
        transfer(archive, piece.is_plain);
    });
    transfer(archive, image.state);
    if constexpr (Archive::reads) check_soundness(archive, image);
}

/// Of its scene, only the words and the draws that are still to come.
template <class Archive>
void transfer(Archive& archive, Either<Snapshot> auto& snapshot) {
    transfer_all(archive, snapshot.world, snapshot.commands_this_tick);
    Scene scene;
    if constexpr (!Archive::reads) {
        scene = {snapshot.scene->title, snapshot.scene->description};
        scene.script.assign(snapshot.scene->script.begin() + snapshot.next_scripted,
                            snapshot.scene->script.end());
    }
    transfer_all(archive, scene.title, scene.description);
    transfer_list(archive, scene.script);
    if constexpr (Archive::reads) {
        for (const TimedCommand& timed : scene.script)
            check_soundness(archive, timed.command, *snapshot.world.materials);
        snapshot.scene = std::make_shared<const Scene>(std::move(scene));
    }
}

template <class Archive>
void transfer(Archive& archive, Either<Take> auto& take) {
    transfer_shared(archive, take.start);
    archive.require(take.start != nullptr, "a take has no world");
    archive.list(take.steps, [&](auto& step) {
        archive.shared(step, [&](auto& command) { transfer_variant(archive, command); });
        if constexpr (Archive::reads)
            if (step) check_soundness(archive, *step, *take.start->world.materials);
    });
    archive.list(take.checkpoints, [&](auto& each) {
        transfer(archive, each.steps);
        if constexpr (Archive::reads)
            archive.number(each.hash);
        else
            archive.number(each.unhashed ? hash_of(each.unhashed->world.restore()) : each.hash);
    });
}

void transfer(auto& archive, Either<Recording> auto& recording) {
    transfer_shared(archive, recording.end);
    archive.require(recording.end != nullptr, "it has no world");
    transfer_list(archive, recording.takes);
}

void transfer(auto& archive, Either<Pixel> auto& pixel) {
    transfer_all(archive, pixel.color, pixel.alpha);
}

void transfer(auto& archive, Either<Preview> auto& preview) {
    transfer_all(archive, preview.title, preview.size);
    archive.number(preview.tick);
    transfer_raster(archive, preview.thumbnail);
}

}  // namespace scree
