#include "scree/world/structures.hpp"

#include <algorithm>

namespace scree {

const DamagedChunk* StructureState::find(Point chunk) const {
    const auto found = first_record_from(chunks, chunk);
    return found != chunks.end() && found->position == chunk ? &*found : nullptr;
}

DamagedChunk& StructureState::claim(Point chunk) {
    const auto found = first_record_from(chunks, chunk);
    return found != chunks.end() && found->position == chunk ? *found : *chunks.insert(found, {chunk});
}

void StructureState::note_loss(Point cell) {
    using namespace stress_block;
    if (mode == StructureMode::AsDrawn)
        claim(chunk_of(cell)).lost[bit_of(containing(cell))] |= bit(bit_of(cell));
}

void StructureState::forget_losses(Rect area) {
    using namespace stress_block;
    for (DamagedChunk& chunk : chunks) {
        const Rect part = area.grown(1).clipped_to(area_of_chunk(chunk.position));
        if (!part.empty())
            part.for_each([&](Point cell) { chunk.lost[bit_of(containing(cell))] &= ~bit(bit_of(cell)); });
    }
}

void StructureState::mark_due(Point cell) {
    claim(chunk_of(cell)).due |= bit(stress_block::bit_of(stress_block::containing(cell)));
}

bool StructureState::is_idle() const {
    return work_owed == 0 &&
           std::ranges::all_of(chunks, [](const DamagedChunk& each) { return each.due == 0; });
}

}  // namespace scree
