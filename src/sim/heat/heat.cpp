#include "sim/heat/heat.hpp"

#include "sim/heat/state_change.hpp"

namespace scree {
namespace {

bool near_any_heat(const Grid& grid, const Chunk& chunk) {
    return chunk.cells.has_any(heat_planes) || std::ranges::any_of(four_neighbors, [&](Point offset) {
               return grid.chunk(chunk.position + offset).cells.has_any(heat_planes);
           });
}

void change_states(const RuleAccess& world, Conduction::Job& job, int y, Mask critical, Event& boiling) {
    const MaterialTable& materials = *world.materials;
    const Bands& bands = materials.bands();
    const Random tick_random = world.clock.random();
    Chunk& chunk = *job.chunk;
    for_each_bit(critical, [&](int x) {
        const Point cell{x, y};
        Atom atom = chunk.cells.get(cell);
        // An atom at exactly room temperature never changes. Otherwise the result would depend on whether its
        // chunk was skipped for having no heat.
        if (atom.heat == 0) return;
        const MaterialId before = atom.material;
        Random random = tick_random.at(chunk.origin() + cell, Purpose::Melt);
        const Outcome outcome = change_state(materials, atom, random);
        if (outcome == Outcome::Stable) return;
        chunk.cells.set(cell, atom);
        chunk.conducting_rows |= bit(y);
        if (outcome == Outcome::Pending) return;

        chunk.dirty[y] |= bit(x);
        if (bands.solids.contains(before) && !bands.solids.contains(atom.material) &&
            !has_bit(chunk.owned[y], x))
            job.outbox.cuts.push_back(chunk.origin() + cell);
        if (bands.is_liquid(before) && bands.is_gas(atom.material)) boiling.count(before);
    });
}

void finish(RuleAccess& world, Conduction::Job& job) {
    Chunk& chunk = *job.chunk;
    chunk.conducting_rows = job.conducting_rows;
    job.outbox = {};
    Event boiling{.kind = Event::Kind::Boiling, .cell = chunk.middle()};
    const MaskSquare critical = store_heats(*world.materials, job);
    for (int y = 0; y < chunk_size; ++y)
        if (critical[y] != 0) change_states(world, job, y, critical[y], boiling);
    job.outbox.report(boiling);
    if (chunk.conducting_rows != 0) world.grid.note_dirty(chunk);
}

}  // namespace

Heat heat_of_air(const RuleAccess& world) {
    // Conduction ignores small differences, so atoms would stop short of the air's temperature. The air is made
    // that much more extreme to compensate.
    const int ignored = Thermal::least_flow / world.materials->thermals()[empty_id].conductance;
    const int heat = to_heat(world.air.weather.celsius);
    return static_cast<Heat>(
        std::clamp<int>(heat + sign(heat) * ignored, to_heat(coldest_celsius), to_heat(hottest_celsius)));
}

void Conduction::run(RuleAccess& world, Workers& workers, std::span<Chunk* const> awake) {
    std::size_t count = 0;
    for (Chunk* chunk : awake) {
        if (world.air.weather.celsius == room_celsius && !near_any_heat(world.grid, *chunk)) continue;
        if (count == jobs_.size()) jobs_.emplace_back();
        jobs_[count++].chunk = chunk;
    }
    constexpr std::size_t worth_sharing = 6;
    workers.for_each(count, worth_sharing, [&](std::size_t index) { conduct(world, jobs_[index]); });
    workers.for_each(count, worth_sharing, [&](std::size_t index) { finish(world, jobs_[index]); });
    for (const Job& job : std::span(jobs_).first(count)) job.outbox.deliver(world);
}

}  // namespace scree
