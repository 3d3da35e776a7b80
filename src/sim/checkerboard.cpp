#include "sim/checkerboard.hpp"

#include "scree/sim/simulation.hpp"
#include "sim/candidates.hpp"
#include "sim/rules/rules.hpp"

namespace scree {
namespace {

void run_row(View& view, const Chunk& chunk, int y, bool leftward) {
    const Candidates candidates = find_candidates(view, y);
    const auto take_turn = [&](int x) {
        if (has_bit(chunk.moved[y], x)) return;
        view.focus({x, y});
        if (has_bit(candidates.acting, x) && act(view) == Turn::Over) return;
        if (has_bit(candidates.moving, x)) move_sideways(view);
    };
    const Mask turns = (candidates.acting | candidates.moving) & chunk.awake[y];
    if (leftward)
        for_each_bit_descending(turns, take_turn);
    else
        for_each_bit(turns, take_turn);
}

void run_chunk(World& world, Chunk& chunk, Outbox& outbox) {
    View view(world, chunk, outbox);
    for_each_bit_descending(chunk.awake_rows,
                            [&](int y) { run_row(view, chunk, y, ((y + world.tick) & 1) != 0); });
}

}  // namespace

std::vector<Point> run_passes(World& world, Workers& workers, std::span<Chunk* const> awake) {
    constexpr int pass_count = 4;
    constexpr std::size_t worth_sharing = 3;
    std::vector<Chunk*> chunks;
    std::vector<Outbox> outboxes;
    std::vector<Point> slides;
    // Whichever side of a seam goes first has an edge, so the order changes with every tick.
    const int shuffle = world.dice().pick(pass_count);
    for (int pass = 0; pass < pass_count; ++pass) {
        chunks.clear();
        for (Chunk* chunk : awake)
            if (chunk->awake_rows != 0 && pass_of(chunk->position) == (pass ^ shuffle)) chunks.push_back(chunk);
        outboxes.assign(chunks.size(), {});
        workers.for_each(chunks.size(), worth_sharing,
                         [&](std::size_t index) { run_chunk(world, *chunks[index], outboxes[index]); });
        for (const Outbox& outbox : outboxes) {
            world.particles.insert(world.particles.end(), outbox.particles.begin(), outbox.particles.end());
            world.blasts.insert(world.blasts.end(), outbox.blasts.begin(), outbox.blasts.end());
            world.cuts.insert(world.cuts.end(), outbox.cuts.begin(), outbox.cuts.end());
            slides.insert(slides.end(), outbox.slides.begin(), outbox.slides.end());
        }
    }
    return slides;
}

}  // namespace scree
