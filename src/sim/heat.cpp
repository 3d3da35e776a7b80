#include "sim/heat.hpp"

#include "sim/state_change.hpp"

namespace scree {
namespace {

bool near_any_heat(const Grid& grid, const Chunk& chunk) {
    return !chunk.is_plain() || std::ranges::any_of(four_neighbors, [&](Point offset) {
        return !grid.chunk(chunk.position + offset).is_plain();
    });
}

void change_states(World& world, Chunk& chunk, int y, Mask critical) {
    const Dice tick_dice = world.dice();
    for (; critical != 0; critical &= critical - 1) {
        const int x = lowest_bit(critical);
        const Point cell{x, y};
        Atom atom = chunk.cells.get(cell);
        Dice dice = tick_dice.at(chunk.origin() + cell, Purpose::Melt);
        const Outcome outcome = change_state(*world.materials, atom, dice);
        if (outcome == Outcome::Stable) continue;
        chunk.put(cell, atom);
        chunk.uneven_rows |= bit(y);
        if (outcome == Outcome::Changed) chunk.dirty[y] |= bit(x);
    }
}

/// Lets a chunk that has cooled, or whose smoke has cleared, take the short cuts again.
void check_if_plain(Chunk& chunk) {
    for (int plane = plain_plane_count; plane < plane_count; ++plane)
        if (!chunk.cells.is_zero(plane)) return;
    chunk.all_plain.store(true, std::memory_order_relaxed);
}

void finish(World& world, const Conduction::Job& job) {
    constexpr int ticks_between_checks = 16;
    Chunk& chunk = *job.chunk;
    chunk.uneven_rows = job.uneven_rows;
    const MaskSquare critical = store_heats(*world.materials, job);
    if (job.uneven_rows != 0)
        chunk.note_not_plain();
    else if (world.tick % ticks_between_checks == 0)
        check_if_plain(chunk);
    for (int y = 0; y < chunk_size; ++y)
        if (critical[y] != 0) change_states(world, chunk, y, critical[y]);
    if (chunk.uneven_rows != 0) world.grid.note_dirty(chunk);
}

}  // namespace

void Conduction::run(World& world, Workers& workers, std::span<Chunk* const> awake) {
    std::size_t count = 0;
    for (Chunk* chunk : awake) {
        if (!near_any_heat(world.grid, *chunk)) continue;
        if (count == jobs_.size()) jobs_.emplace_back();
        jobs_[count++].chunk = chunk;
    }
    constexpr std::size_t worth_sharing = 6;
    workers.for_each(count, worth_sharing, [&](std::size_t index) { conduct(world, jobs_[index]); });
    workers.for_each(count, worth_sharing, [&](std::size_t index) { finish(world, jobs_[index]); });
}

}  // namespace scree
