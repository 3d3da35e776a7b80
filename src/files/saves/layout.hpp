#pragma once

#include "scree/files/saves/world_file.hpp"
#include "scree/game/fields/state.hpp"
#include "scree/game/hash.hpp"

namespace scree {

// The fields that files have beyond those of scree/game/fields: chunks, snapshots, recordings and previews.

/// A field for each plane that is not all zeros.
template <class Archive>
void list_fields(const Record<Archive>& record, Either<PackedChunk> auto& chunk) {
    record.field("position", chunk.position);
    record.field("dirty", chunk.dirty);
    record.field("uneven_rows", chunk.uneven_rows);

    Archive& archive = record.archive;
    std::size_t done = 0;
    for (int plane = 0; plane < plane_count; ++plane) {
        if (!Archive::reads && chunk.fresh_rows[plane] == 0) continue;
        archive.tagged(plane_names[plane], [&] {
            archive.number(chunk.fresh_rows[plane]);
            const std::size_t size = std::size_t{chunk_size} * std::popcount(chunk.fresh_rows[plane]);
            if constexpr (Archive::reads) chunk.rows.resize(done + size);
            const std::span rows = std::span(chunk.rows).subspan(std::exchange(done, done + size), size);
            if constexpr (Archive::reads) {
                archive.bytes(std::as_writable_bytes(rows));
                archive.renumber(plane, rows);
            } else {
                archive.bytes(std::as_bytes(rows));
            }
        });
    }
}

void list_fields(auto& record, Either<WorldImage> auto& image) {
    list_materials(record, image.materials);
    record.field("size", image.size);
    record.field("edges", image.edges);
    record.field("chunks", image.chunks);
    record.field("tick", image.state.tick, std::int64_t{0}, INT64_MAX / 2);
    record.field("seals", image.state.seals);
    list_state(record, image.state, image.state.contacts);
}

/// Of its scene, only the words and the draws that are still to come.
template <class Archive>
void list_fields(const Record<Archive>& record, Either<Snapshot> auto& snapshot) {
    record.field("world", snapshot.world);
    record.field("commands_this_tick", snapshot.commands_this_tick);
    Scene scene;
    if constexpr (!Archive::reads) {
        scene = {snapshot.scene->title, snapshot.scene->description};
        scene.backdrop = snapshot.scene->backdrop;
        append(scene.script, snapshot.script_ahead());
    }
    record.field("title", scene.title);
    record.field("backdrop", scene.backdrop);
    record.field("description", scene.description);
    record.field("script", scene.script);
    if constexpr (Archive::reads) snapshot.scene = std::make_shared<const Scene>(std::move(scene));
}

template <class Archive>
void list_fields(const Record<Archive>& record, Either<Take::Checkpoint> auto& checkpoint) {
    std::uint64_t hash = checkpoint.unhashed ? hash_of(*checkpoint.unhashed) : checkpoint.hash;
    record.field("steps", checkpoint.steps);
    record.field("hash", hash);
    if constexpr (Archive::reads) checkpoint.hash = hash;
}

void list_fields(auto& record, Either<Take> auto& take) {
    record.field("start", take.start);
    record.field("steps", take.steps);
    record.field("checkpoints", take.checkpoints);
}

void list_fields(auto& record, Either<Recording> auto& recording) {
    record.field("end", recording.end);
    record.field("takes", recording.takes);
}

void list_fields(auto& record, Either<Preview> auto& preview) {
    record.field("title", preview.title);
    record.field("size", preview.size);
    record.field("tick", preview.tick);
    record.field("thumbnail", preview.thumbnail);
}

}  // namespace scree
