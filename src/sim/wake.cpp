#include "sim/wake.hpp"

#include <algorithm>
#include <utility>

namespace scree {
namespace {

constexpr Rect three_by_three{-1, -1, 2, 2};

/// Each chunk pulls from its neighbors, so no two jobs write to the same place.
void wake_chunk(const Grid& grid, Chunk& chunk) {
    const auto beside = [&](int dx, int dy) -> const Chunk& {
        return grid.chunk(chunk.position + Point{dx, dy});
    };
    const auto edge_row = [&](int dy, int y) {
        return widen(wake_radius, beside(-1, dy).stirred[y], beside(0, dy).stirred[y],
                     beside(1, dy).stirred[y]);
    };
    const Chunk& left = beside(-1, 0);
    const Chunk& right = beside(1, 0);

    std::array<Mask, chunk_size + 2> wide;
    wide.front() = edge_row(-1, last_in_chunk);
    wide.back() = edge_row(1, 0);
    for (int y = 0; y < chunk_size; ++y)
        wide[y + 1] = widen(wake_radius, left.stirred[y], chunk.stirred[y], right.stirred[y]);
    for (int y = 0; y < chunk_size; ++y) chunk.awake[y] = wide[y] | wide[y + 1] | wide[y + 2];

    chunk.awake_rows = 0;
    for (int y = 0; y < chunk_size; ++y) chunk.awake_rows |= bit_if(chunk.awake[y] != 0, y);
    chunk.heated_rows = chunk.awake_rows | left.uneven_rows | right.uneven_rows |
                        widen(1, beside(0, -1).uneven_rows, chunk.uneven_rows, beside(0, 1).uneven_rows);
}

void list_near_stirred(Grid& grid, std::vector<Chunk*>& listed) {
    for (const Chunk* stirred : grid.stirred_chunks()) {
        three_by_three.for_each([&](Point offset) {
            const Point position = stirred->position + offset;
            if (!grid.holds_chunk(position)) return;
            // Until wake_chunk fills it in, a nonzero mask marks a chunk as listed.
            Chunk& chunk = grid.claim_chunk(position);
            if (std::exchange(chunk.heated_rows, all_bits) == 0) listed.push_back(&chunk);
        });
    }
}

}  // namespace

void wake_chunks(Grid& grid, Workers& workers, std::vector<Chunk*>& awake) {
    for (Chunk* chunk : awake) chunk->awake_rows = chunk->heated_rows = 0;
    awake.clear();
    list_near_stirred(grid, awake);

    constexpr std::size_t worth_sharing = 128;
    workers.for_each(awake.size(), worth_sharing, [&](std::size_t index) { wake_chunk(grid, *awake[index]); });
    for (Chunk* chunk : grid.stirred_chunks()) chunk->uneven_rows = 0;
    grid.clear_stirred();

    std::erase_if(awake, [](const Chunk* chunk) { return chunk->heated_rows == 0; });
    std::ranges::sort(awake, {},
                      [](const Chunk* chunk) { return std::pair(chunk->position.x, chunk->position.y); });

    for (const Chunk* chunk : awake)
        three_by_three.for_each([&](Point offset) { grid.claim_chunk(chunk->position + offset); });
}

}  // namespace scree
