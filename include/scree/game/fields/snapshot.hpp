#pragma once

#include "scree/game/fields/state.hpp"
#include "scree/game/recording.hpp"

namespace scree {

// The stored fields of a snapshot, which is a whole world at one moment. A save stores these, and the hash
// covers them.

/// A chunk is stored with one field for each plane that is not all zeros.
template <class Archive>
void list_fields(const Record<Archive>& record, Either<PackedChunk> auto& chunk) {
    record.field("position", chunk.position);
    record.field("dirty", chunk.dirty);
    record.field("conducting_rows", chunk.conducting_rows);

    Archive& archive = record.archive;
    std::size_t done = 0;
    for (int plane = 0; plane < plane_count; ++plane) {
        if (!Archive::reads && chunk.stored_rows[plane] == 0) continue;
        archive.tagged(plane_names[plane], [&] {
            archive.number(chunk.stored_rows[plane]);
            const std::size_t size = std::size_t{chunk_size} * std::popcount(chunk.stored_rows[plane]);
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
    // The tick is left out of the hash, so that a world at rest keeps its hash.
    record.unhashed("tick", image.state.tick, std::int64_t{0}, INT64_MAX / 2);
    list_state(record, image.state);
}

/// Of the snapshot's scene, only the labels and the commands that are still to come are stored.
template <class Archive>
void list_fields(const Record<Archive>& record, Either<Snapshot> auto& snapshot) {
    record.field("world", snapshot.world);
    record.field("commands_this_tick", snapshot.commands_this_tick);
    Scene scene;
    if constexpr (!Archive::reads) {
        scene = {snapshot.scene->title, snapshot.scene->description};
        scene.backdrop = snapshot.scene->backdrop;
        append(scene.draws, snapshot.draws_ahead());
    }
    record.field("script", scene.draws);
    // These are only shown to the player. The engine never reads them.
    record.unhashed("title", scene.title);
    record.unhashed("backdrop", scene.backdrop);
    record.unhashed("description", scene.description);
    if constexpr (Archive::reads) snapshot.scene = std::make_shared<const Scene>(std::move(scene));
}

}  // namespace scree
