#include "scree/world/liquid.hpp"

namespace scree {

float LiquidChunk::pressure_around(Point cell) const {
    const int block = block_of(cell);
    for (const Piece& piece : pieces)
        if (piece.block == block && has_bit(piece.cells, bit_of(cell))) return piece.pressure;
    return pressures[block];
}

const LiquidChunk* LiquidState::find(Point chunk) const {
    const auto found = first_record_from(chunks, chunk);
    return found != chunks.end() && found->position == chunk ? &*found : nullptr;
}

LiquidChunk* LiquidState::find(Point chunk) {
    return std::as_const(*this).find(chunk) != nullptr ? &*first_record_from(chunks, chunk) : nullptr;
}

LiquidChunk& LiquidState::claim(Point chunk) {
    LiquidChunk* found = find(chunk);
    return found != nullptr ? *found : *chunks.insert(first_record_from(chunks, chunk), {.position = chunk});
}

void LiquidState::forget(Point chunk) {
    if (find(chunk) != nullptr) chunks.erase(first_record_from(chunks, chunk));
}

void LiquidState::wake(Rect area, Grid& grid) {
    area = area.grown(1).clipped_to(grid.bounds());
    if (area.empty()) return;
    chunks_of(area).for_each([&](Point position) {
        LiquidChunk* chunk = find(position);
        if (chunk == nullptr || chunk->signature == LiquidChunk::no_sleeping_liquid) return;
        chunk->signature = LiquidChunk::must_wake;
        grid.mark_dirty(position * chunk_size);
    });
}

}  // namespace scree
