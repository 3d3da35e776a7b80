#include "sim/schedule/wake.hpp"

#include <algorithm>
#include <utility>

namespace scree {
namespace {

constexpr int ticks_between_releases = 16;

/// Lists the chunks that are dirty or touch a dirty chunk, by column and then by row. Every later loop uses
/// this order, so each thread keeps working on the chunks that are in its cache.
void list_near_dirty(Grid& grid, std::vector<Chunk*>& listed) {
    const Rect all = chunks_of(grid.bounds());
    const int words_per_column = all.height() / chunk_size + 1;
    std::vector<Mask> near(static_cast<std::size_t>(all.width()) * words_per_column);
    for (const Chunk* dirty : grid.dirty_chunks()) {
        dirty->neighborhood().clipped_to(all).for_each([&](Point position) {
            near[position.x * words_per_column + position.y / chunk_size] |= bit(position.y % chunk_size);
        });
    }
    for (int word = 0; word < std::ssize(near); ++word) {
        for_each_bit(near[word], [&](int row) {
            const Point position{word / words_per_column, word % words_per_column * chunk_size + row};
            listed.push_back(&grid.chunk_or_stand_in(position));
        });
    }
}

}  // namespace

void claim_neighbors(Grid& grid, Workers& workers, std::span<Chunk* const> chunks) {
    // An atom that leaves through an open edge dirties a chunk in the ring around the world. No chunks exist
    // beyond that ring.
    const Rect with_ring = chunks_of(grid.bounds()).grown(1);
    std::vector<Point> missing;
    for (Chunk* chunk : chunks) {
        if (chunk->is_surrounded) continue;
        chunk->is_surrounded = true;
        chunk->neighborhood().clipped_to(with_ring).for_each(
            [&](Point position) { missing.push_back(position); });
    }
    grid.claim_chunks(std::move(missing), workers);
}

void wake_chunks(CellAccess& world, Workers& workers, std::vector<Chunk*>& awake) {
    Grid& grid = world.grid;
    // Dirty chunks are skipped, because the thread that has them in its cache is about to overwrite these
    // fields.
    for (Chunk* chunk : awake)
        if (!chunk->is_dirty()) chunk->awake_rows = chunk->heated_rows = 0;
    awake.clear();
    if (grid.dirty_chunks().empty()) return;
    claim_neighbors(grid, workers, grid.dirty_chunks());
    list_near_dirty(grid, awake);

    constexpr std::size_t worth_sharing = 128;
    workers.for_each(awake.size(), worth_sharing, [&](std::size_t index) {
        wake_chunk(grid, *awake[index]);
        // Freeing unused planes lets a chunk that has cooled, or whose smoke has cleared, take the fast paths
        // again.
        if (world.clock.tick % ticks_between_releases == 0) awake[index]->cells.release_unused();
    });
    grid.clear_dirty(workers);

    std::erase_if(awake, [](const Chunk* chunk) { return chunk->heated_rows == 0; });
    claim_neighbors(grid, workers, awake);
}

}  // namespace scree
