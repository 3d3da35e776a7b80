#pragma once

#include "scree/files/saves/world_file.hpp"
#include "scree/game/fields/snapshot.hpp"
#include "scree/game/hash.hpp"

namespace scree {

// The fields that files have beyond those of scree/game/fields: recordings and previews.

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
