#include "scree/world/liquid.hpp"

namespace scree {
namespace {

auto place_of(auto& chunks, Point position) {
    return std::ranges::lower_bound(chunks, by_column(position), {},
                                    [](const LiquidChunk& each) { return by_column(each.position); });
}

}  // namespace

float LiquidChunk::pressure_around(Point cell) const {
    const int block = block_of(cell);
    for (const Piece& piece : pieces)
        if (piece.block == block && has_bit(piece.cells, bit_of(cell))) return piece.pressure;
    return pressures[block];
}

const LiquidChunk* LiquidState::find(Point chunk) const {
    const auto found = place_of(chunks, chunk);
    return found != chunks.end() && found->position == chunk ? &*found : nullptr;
}

LiquidChunk* LiquidState::find(Point chunk) {
    return std::as_const(*this).find(chunk) != nullptr ? &*place_of(chunks, chunk) : nullptr;
}

LiquidChunk& LiquidState::claim(Point chunk) {
    LiquidChunk* found = find(chunk);
    return found != nullptr ? *found : *chunks.insert(place_of(chunks, chunk), {.position = chunk});
}

void LiquidState::forget(Point chunk) {
    if (find(chunk) != nullptr) chunks.erase(place_of(chunks, chunk));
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
