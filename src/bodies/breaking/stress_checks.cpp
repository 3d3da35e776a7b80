#include "bodies/breaking/stress_checks.hpp"

#include <algorithm>

#include "bodies/breaking/collapse.hpp"
#include "bodies/breaking/stress_cracks.hpp"
#include "bodies/tuning.hpp"
#include "scree/stress/stress.hpp"

namespace scree {

namespace {

LoadSources load_sources(const BodyAccess& world) {
    return {world.matter, world.air, world.liquid, world.point_loads};
}

bool is_strict(const BodyState& rigid) {
    return rigid.structures.mode == StructureMode::Strict;
}

bool can_crack(const Body& body) {
    return !body.is_player && !body.is_frozen && body.atom_count >= tuning::cracking::smallest_body;
}

/// Asks for a check of each solid in a chunk that is hot enough to have lost strength.
void queue_softened(BodyAccess& world, const Chunk& chunk) {
    const MaterialTable& materials = *world.materials;
    std::optional<Rect> in_bodies;
    for_each_bit(chunk.conducting_rows, [&](int y) {
        for (Point local{0, y}; local.x < chunk_size; ++local.x) {
            const MaterialId id = chunk.cells.material(local);
            if (!materials.bands().solids.contains(id) ||
                strength_left(materials[id], chunk.cells.heat(local)) == 1)
                continue;
            const Rect cell = Rect::sized(chunk.origin() + local, {1, 1});
            if (has_bit(chunk.owned[y], local.x))
                in_bodies = in_bodies.value_or(cell).joined(cell);
            else
                world.rigid.structures.mark_due(cell.corner());
        }
    });
    if (!in_bodies) return;
    for (Body& body : world.rigid.bodies) {
        if (!can_crack(body) || !body.footprint.overlaps(*in_bodies)) continue;
        body.stress.is_harmed = true;
        body.stress.urgency += 1;
    }
}

/// The next chunk after the last that has a block due, or the urgent one. Returns null if none has.
const DamagedChunk* next_due(StructureState& structures) {
    if (const std::optional<Point> urgent = std::exchange(structures.urgent, std::nullopt))
        if (const DamagedChunk* chunk = structures.find(*urgent); chunk != nullptr && chunk->due != 0)
            return chunk;
    const DamagedChunk* next = nullptr;
    for (const DamagedChunk& chunk : structures.chunks) {
        if (chunk.due == 0) continue;
        const bool is_after_last = by_column(chunk.position) > by_column(structures.last_checked);
        if (next == nullptr || is_after_last) next = &chunk;
        if (is_after_last) break;
    }
    structures.last_checked = next != nullptr ? next->position : here;
    return next;
}

/// Checks terrain until the tick's share of work is used up or an overload is found.
StressCheck check_due_terrain(BodyAccess& world) {
    StructureState& structures = world.rigid.structures;
    structures.work_owed = std::max(0, structures.work_owed - tuning::cracking::work_per_tick);
    StressCheck all;
    while (all.overloads.empty() && (structures.work_owed == 0 || structures.urgent) &&
           all.work < tuning::cracking::work_per_tick) {
        const DamagedChunk* chunk = next_due(structures);
        if (chunk == nullptr) break;
        const int work_so_far = all.work;
        all = check_terrain(load_sources(world), structures, *chunk);
        all.work += work_so_far;
        for (const Point block : all.covered)
            if (const Point position = stress_block::containing(block); structures.find(position) != nullptr)
                structures.claim(position).due &= ~bit(stress_block::bit_of(block));
    }
    if (all.work > 0)
        std::erase_if(structures.chunks,
                      [](const DamagedChunk& each) { return each.due == 0 && is_clear(each.lost); });
    // A collapse runs up no debt, so that one crack follows another without a pause.
    structures.work_owed = all.overloads.empty() ? structures.work_owed + all.work : 0;
    return all;
}

/// Adds to the urgency of each moving body that is checked. It grows by 1 in a tick in which the body bears its
/// own weight, and by much more in a collision.
void raise_urgencies(BodyAccess& world) {
    const auto is_checked = [&](const Body& body) {
        return body.awake && can_crack(body) && (body.stress.is_harmed || is_strict(world.rigid));
    };
    bool is_any_checked = false;
    for (Body& body : world.rigid.bodies) {
        if (!is_checked(body)) continue;
        is_any_checked = true;
        body.stress.urgency += tuning::cracking::urgency_of_free_flight;
    }
    if (!is_any_checked) return;
    for (const PointLoad& load : world.point_loads)
        if (Body* body = world.rigid.find_body(load.body); body != nullptr && is_checked(*body))
            body->stress.urgency = std::min(body->stress.urgency + length(load.force) / body->mass, 1e6F);
}

/// The ids of the bodies that are due for a check, the most urgent first.
std::vector<int> due_bodies(const BodyState& rigid) {
    std::vector<std::pair<float, int>> due;
    for (const Body& body : rigid.bodies) {
        // A blow has to find its body unchanged in the next tick.
        const auto strikes = [&](const Blow& blow) {
            return blow.sides[0].body == body.id || blow.sides[1].body == body.id;
        };
        if (body.stress.urgency > (body.awake ? tuning::cracking::due_urgency : 0) &&
            std::ranges::none_of(rigid.blows, strikes))
            due.emplace_back(-body.stress.urgency * length(to_vec(body.slots.size())), body.id);
    }
    std::ranges::sort(due);
    std::vector<int> ids;
    ids.reserve(due.size());
    for (const auto& [rank, id] : due) ids.push_back(id);
    return ids;
}

/// Returns the overloads that are beyond the body's allowance. The first check after a body is damaged only
/// sets that allowance, from the stress that the body bears at full strength.
StressCheck check_against_allowance(BodyAccess& world, Body& body) {
    BodyStress& stress = body.stress;
    stress.urgency = 0;
    if (!can_crack(body)) return {};
    const bool is_first = stress.allowance == 0 && !is_strict(world.rigid);
    StressCheck check = check_body(load_sources(world), body, is_first);
    if (is_first) {
        stress.allowance = 1;
        for (const Overload& each : check.overloads)
            stress.allowance = std::max(stress.allowance, allowance_for(each.utilization));
    }
    std::erase_if(check.overloads,
                  [&](const Overload& each) { return each.utilization <= std::max(1.0F, stress.allowance); });
    return check;
}

}  // namespace

void queue_stress_checks(BodyAccess& world, std::span<Chunk* const> awake) {
    for (const Chunk* chunk : awake) {
        if (!world.grid.holds_chunk(chunk->position) || !chunk->area().overlaps(world.grid.bounds())) continue;
        if (is_strict(world.rigid)) world.rigid.structures.claim(chunk->position).due = all_bits;
        // The chunks take turns, so that no tick has them all.
        const std::int64_t turn = world.clock.tick + chunk->position.x + std::int64_t{7} * chunk->position.y;
        if (chunk->conducting_rows != 0 && turn % tuning::cracking::ticks_between_heat_checks == 0)
            queue_softened(world, *chunk);
    }
}

bool has_stress_checks(const BodyState& rigid) {
    return !rigid.structures.is_idle() ||
           std::ranges::any_of(rigid.bodies, [](const Body& body) { return body.stress.urgency > 0; });
}

bool run_stress_checks(BodyAccess& world) {
    raise_urgencies(world);
    // Making a body of a building costs as much as solving it. So during a collapse, the ticks take turns at
    // the two.
    if (world.rigid.structures.urgent && world.clock.tick % 2 == 0) {
        free_cut_terrain(world);
        return true;
    }
    StressCheck terrain = check_due_terrain(world);
    bool has_cracked = false;
    int work = terrain.work;
    for (const int id : due_bodies(world.rigid)) {
        // There must be room to remake the body, in case it cracks. One that is too large for that waits for a
        // tick in which it is the first.
        const int remaking = world.rigid.find_body(id)->atom_count / tuning::cracking::atoms_per_element;
        if (work > 0 && work + remaking > tuning::cracking::most_work_in_a_tick) break;
        StressCheck check = check_against_allowance(world, *world.rigid.find_body(id));
        work += check.work;
        if (check.overloads.empty()) continue;
        work += remaking;
        crack_body(world, id, std::move(check.overloads));
        has_cracked = true;
    }
    if (!terrain.overloads.empty()) crack_terrain(world, std::move(terrain.overloads));
    return has_cracked;
}

}  // namespace scree
