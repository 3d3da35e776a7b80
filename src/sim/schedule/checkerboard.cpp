#include "sim/schedule/checkerboard.hpp"

#include "scree/sim/simulation.hpp"
#include "sim/particles/optics.hpp"
#include "sim/particles/rays.hpp"
#include "sim/rules/rules.hpp"
#include "sim/schedule/wake.hpp"

namespace scree {
namespace {

void run_chunk(RuleAccess& world, Chunk& chunk, Rect block, Outbox& outbox) {
    View view(world, chunk, block, outbox);
    run_rows(view, world.clock.tick);
    outbox.report(view.burning);
    outbox.report(view.sliding);
}

/// Finishes the turn of an atom that asked whether it has light. This runs on one thread after the pass, since
/// the search for light reaches beyond a `View`.
void resolve_light_query(RuleAccess& world, const LightQuery& query, std::size_t& space_for_rays) {
    Outbox outbox{.space_for_atoms = space_in(world.particles), .space_for_rays = space_for_rays};
    Chunk& chunk = *world.grid.find_chunk(chunk_of(query.cell));
    View view(world, chunk, chunk.neighborhood(), outbox);
    view.focus(within_chunk(query.cell));
    if (view.id() != query.material) return;
    view.random = world.clock.random().at(query.cell, Purpose::LightQuery);
    const bool is_lit = finds_light(world.matter, query.cell, Random(view.random.bits()));
    if (query.reaction == nullptr)
        shoot_up(view, is_lit);
    else if (is_lit == query.reaction->lit &&
             view.materials.reaction(view.id(), view.id(query.partner)) == query.reaction)
        carry_out(view, *query.reaction, query.partner);
    space_for_rays = outbox.space_for_rays;
    outbox.deliver(world);
}

/// Runs `count` independent jobs in parallel, and then merges their outboxes into the world in the order of the
/// jobs.
template <class Job>
void run_pass(RuleAccess& world, Workers& workers, std::size_t count, MovingGrains& grains, Job job) {
    constexpr std::size_t worth_sharing = 3;
    if (count == 0) return;
    // Each job gets an equal share of the space for particles, rounded down so that the total fits.
    // The limit on rays is not shared out, because a share of it would be too small for a laser in a busy
    // world. A pass that starts below that limit may overshoot it, by at most `most_particles`.
    const bool may_emit_rays = has_space_for_rays(world.particles, world.materials->bands());
    std::vector<Outbox> outboxes(count, {.space_for_atoms = space_in(world.particles) / count,
                                         .space_for_rays = may_emit_rays ? most_particles / count : 0});
    workers.for_each(count, worth_sharing, [&](std::size_t index) { job(index, outboxes[index]); });

    for (const Outbox& outbox : outboxes) {
        outbox.deliver(world);
        append(grains.slides, outbox.grains.slides);
        append(grains.lips, outbox.grains.lips);
        append(grains.belts, outbox.grains.belts);
    }
    for (Outbox& outbox : outboxes)
        for (const LightQuery& query : outbox.light_queries)
            resolve_light_query(world, query, outbox.space_for_rays);
}

void run_checkerboard(RuleAccess& world, Workers& workers, std::span<Chunk* const> awake,
                      MovingGrains& grains) {
    constexpr int pass_count = 4;
    std::vector<Chunk*> chunks;
    // The chunk that goes first has an advantage at its borders, so the order of the passes changes with every
    // tick.
    const int shuffle = world.clock.random().pick(pass_count);
    for (int pass = 0; pass < pass_count; ++pass) {
        chunks.clear();
        for (Chunk* chunk : awake)
            if (chunk->awake_rows != 0 && pass_of(chunk->position) == (pass ^ shuffle)) chunks.push_back(chunk);
        run_pass(world, workers, chunks.size(), grains, [&](std::size_t index, Outbox& outbox) {
            run_chunk(world, *chunks[index], chunks[index]->neighborhood(), outbox);
        });
    }
}

/// Keeps the cells along a block's border awake. They may have had a move to make across the border, and get
/// another turn after the blocks have shifted.
void keep_border_awake(Grid& grid, Chunk& chunk, Rect block) {
    const Mask side = chunk.position.x == block.left ? bit_range(0, wake_radius - 1)
                                                     : bit_range(chunk_size - wake_radius, last_in_chunk);
    const Mask end_rows = chunk.position.y == block.top ? bit(0) : bit_range(chunk_size - 2, last_in_chunk);
    Mask kept = 0;
    for_each_bit(chunk.awake_rows, [&](int y) {
        const Mask border = chunk.awake[y] & (has_bit(end_rows, y) ? all_bits : side);
        chunk.dirty[y] |= border;
        kept |= border;
    });
    if (kept != 0) grid.note_dirty(chunk);
}

/// Runs the Margolus schedule, which is one pass with a job for each block of 2 x 2 chunks. The blocks shift in
/// a cycle of four ticks, in which each corner of a chunk is the center of a block once.
void run_margolus(RuleAccess& world, Workers& workers, std::span<Chunk* const> awake, MovingGrains& grains) {
    constexpr std::array<Point, 4> shifts{{{0, 0}, {1, 1}, {0, 1}, {1, 0}}};
    const Point shift = shifts[world.clock.tick % shifts.size()];
    std::vector<Point> corners;
    for (const Chunk* chunk : awake)
        if (const Point shifted = chunk->position + shift; chunk->awake_rows != 0)
            corners.push_back(Point{shifted.x & ~1, shifted.y & ~1} - shift);
    sort_and_drop_repeats(corners, by_column);

    const int first_column = world.clock.random().pick(2);
    run_pass(world, workers, corners.size(), grains, [&](std::size_t index, Outbox& outbox) {
        const Rect block = Rect::sized(corners[index], {2, 2});
        for (const Point offset :
             {Point{first_column, 1}, {1 - first_column, 1}, {first_column, 0}, {1 - first_column, 0}}) {
            const Point position = block.corner() + offset;
            Chunk* chunk = world.grid.holds_chunk(position) ? world.grid.find_chunk(position) : nullptr;
            if (chunk == nullptr) continue;
            run_chunk(world, *chunk, block, outbox);
            keep_border_awake(world.grid, *chunk, block);
        }
    });
}

}  // namespace

MovingGrains run_passes(RuleAccess& world, Schedule schedule, Workers& workers, std::span<Chunk* const> awake) {
    MovingGrains grains;
    (schedule == Schedule::Margolus ? run_margolus : run_checkerboard)(world, workers, awake, grains);
    return grains;
}

}  // namespace scree
