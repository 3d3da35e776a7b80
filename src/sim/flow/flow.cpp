#include "sim/flow/flow.hpp"

#include <map>

#include "scree/world/each_body.hpp"
#include "sim/flow/bulk.hpp"
#include "sim/flow/carry.hpp"
#include "sim/flow/level.hpp"
#include "sim/flow/tuning.hpp"
#include "sim/gas/chambers.hpp"

namespace scree {

namespace {

void add_chunks_around(const Grid& grid, Rect cells, std::vector<Point>& chunks) {
    if (const Rect area = cells.grown(1).clipped_to(grid.bounds()); !area.empty())
        chunks_of(area).for_each([&](Point chunk) { chunks.push_back(chunk); });
}

void count_waiting(const World& world, const flow::Tiles& tiles, flow::Network& network) {
    for (const Particle& particle : world.particles) {
        const Point cell = cell_at(particle.position);
        if (particle.waited == 0 || !world.materials->bands().is_liquid(particle.atom.material) ||
            !world.grid.bounds().contains(cell))
            continue;
        const flow::Tile* tile = tiles.find(chunk_of(cell));
        if (const int node = tile != nullptr ? network.node_at(*tile, cell) : flow::none; node != flow::none)
            ++network.nodes[node].crowding;
    }
}

void tell_pockets(flow::Network& network, std::span<const flow::Hull> hulls, std::span<const float> pressures) {
    for (gas::Pocket& pocket : network.pockets)
        pocket.solved_pressure = pocket.unknown != flow::none ? pressures[pocket.unknown] : pocket.pressure;
    for (const flow::Link& link : network.links)
        if (link.has_pressure && !link.is_submerged && network.pools[network.nodes[link.first].pool].flows)
            network.pockets[link.air].moving_wall += link.aperture;
    for (const flow::Hull& hull : hulls)
        for (const flow::Hull::Patch& patch : hull.patches)
            if (hull.inverse_mass > 0)
                network.pockets[patch.pocket].moving_wall +=
                    std::abs(patch.area.linear.x) + std::abs(patch.area.linear.y);
}

}  // namespace

std::vector<Point> Flow::seeds(std::span<Chunk* const> awake) {
    const Grid& grid = world_.grid;
    std::vector<Point> seeds;
    std::vector<Point>& unlooked = world_.unlooked;
    world_.immersions.resize(world_.bodies.size());
    for_each_body(world_.bodies, workers_, [&](std::size_t index) {
        const Body& body = world_.bodies[index];
        world_.immersions[index] = {world_.needs_attention(body), body.awake ? world_.bore_of(body) : here};
    });
    for (std::size_t index = 0; index < world_.bodies.size(); ++index)
        if (world_.immersions[index].is_measured)
            add_chunks_around(grid, world_.bodies[index].footprint, seeds);
    for (const Chamber& chamber : world_.air.chambers)
        if (chamber.is_changing && std::ranges::count(world_.seals, chamber.box) > 0)
            add_chunks_around(grid, chamber.box, unlooked);
    std::erase_if(world_.seals, [&](Rect box) {
        const bool may_leak = grid.is_disturbed(box);
        if (may_leak) add_chunks_around(grid, box, unlooked);
        return may_leak;
    });

    std::vector<flow::Need> needs(awake.size());
    workers_.for_each(needs.size(), 10 * flow::tiles_worth_sharing,
                      [&](std::size_t index) { needs[index] = flow::need_of(world_, *awake[index]); });
    for (std::size_t index = 0; index < needs.size(); ++index) {
        if (needs[index] != flow::Need::None) unlooked.push_back(awake[index]->position);
        if (const Point lower = awake[index]->position + below;
            needs[index] == flow::Need::LookUnder && grid.holds_chunk(lower))
            unlooked.push_back(lower);
        if (needs[index] == flow::Need::Solve) seeds.push_back(awake[index]->position);
    }
    sort_and_drop_repeats(unlooked, by_column);
    if (world_.tick % flow::ticks_between_looks == 0) append(seeds, std::exchange(unlooked, {}));
    return seeds;
}

void Flow::solve_pressure(std::span<Chunk* const> awake) {
    std::erase_if(world_.becalmed, [&](Point cell) {
        return !world_.air.redrawn.empty() || !world_.materials->bands().is_liquid(world_.grid.material(cell));
    });
    tiles_.gather(seeds(awake), workers_);
    world_.gauges.clear();
    flow::find_pockets(world_, tiles_, awake, network_.pockets, workers_);
    flow::apply_gas_law(world_, tiles_, network_.pockets, workers_);
    if (tiles_.wet().empty() && network_.pockets.size() == 1) return;
    flow::find_bulk(world_, tiles_, workers_);
    flow::find_nodes(world_, tiles_, network_, workers_);
    flow::find_links(tiles_, network_, workers_);
    std::vector<flow::Hull> hulls = flow::find_hulls(world_, tiles_, network_, workers_);
    flow::find_pools(network_, workers_);
    if (!hulls.empty()) count_waiting(world_, tiles_, network_);
    flow::apply_forces(network_, workers_);
    const std::span<const float> pressures = solver_.solve(network_, hulls);
    flow::apply_pressures(network_, pressures, workers_);
    flow::finish_hulls(world_, hulls, network_, pressures);
    flow::find_fields(network_, workers_);
    recall_becalmed();
    flow::judge_pools(network_, world_.tick, workers_);
    note_becalmed();
    workers_.side_by_side(
        network_.tracts.size() >= flow::tiles_worth_sharing,
        [&] {
            tell_pockets(network_, hulls, pressures);
            gas::store_chambers(world_, network_.pockets);
            flow::name_bulks(network_);
        },
        [&] {
            read_gauges(pressures);
            flow::find_exits(network_, world_.tick);
        });
    flow::strain_chambers(world_, tiles_, network_.pockets);
}

void Flow::recall_becalmed() {
    std::erase_if(world_.becalmed, [&](Point cell) {
        const flow::Tile* tile = tiles_.find(chunk_of(cell));
        if (tile == nullptr || !tile->is_wet) return false;
        if (const int node = network_.node_at(*tile, cell); node != flow::none) {
            flow::Pool& pool = network_.pools[network_.nodes[node].pool];
            pool.is_becalmed = !pool.has_current;
        }
        return true;
    });
}

void Flow::note_becalmed() {
    if (std::ranges::none_of(network_.pools, &flow::Pool::is_becalmed)) return;
    // The last is low in its pool, where levelling leaves it.
    std::map<int, Point> cells;
    for (const flow::Node& node : network_.nodes)
        if (network_.pools[node.pool].is_becalmed && node.liquid != 0)
            cells[node.pool] = node.corner + flow::place_in_block(highest_bit(node.liquid));
    for (const auto& [pool, cell] : cells) world_.becalmed.push_back(cell);
    sort_and_drop_repeats(world_.becalmed, by_column);
}

void Flow::read_gauges(std::span<const float> pressures) {
    for (const flow::Node& node : network_.nodes) {
        if (!node.is_full || !network_.pools[node.pool].flows) continue;
        const Rect square = Rect::sized(node.corner, {node.size(), node.size()});
        const float depth = static_cast<float>(square.top + square.bottom) / 2 - node.centroid.y;
        world_.gauges.push_back(
            {square, static_cast<std::uint16_t>(node.open),
             pressures[network_.unknowns[network_.index_of(node)]] + node.density * gravity * depth});
    }
}

void Flow::level_calm_pools() {
    if (tiles_.wet().empty()) return;
    flow::level_calm_pools(world_, tiles_, network_, workers_);
    note_seals();
}

/// A calm pool between two spaces of air may be held by either, and a leak far from it must wake it.
void Flow::note_seals() {
    std::vector<flow::AirId> first_air(network_.pools.size(), flow::none);
    std::vector<std::uint8_t> holds(network_.pockets.size());
    const bool any_calm = std::ranges::any_of(
        network_.pools, [](const flow::Pool& pool) { return !pool.flows && pool.full_blocks > 0; });
    for (const flow::Link& link : any_calm ? std::span(network_.links) : std::span<flow::Link>()) {
        if (!link.has_pressure || link.is_submerged) continue;
        const int pool = network_.nodes[link.first].pool;
        if (network_.pools[pool].flows) continue;
        if (first_air[pool] == flow::none) first_air[pool] = link.air;
        if (first_air[pool] != link.air) holds[first_air[pool]] = holds[link.air] = 1;
    }
    std::vector<Rect>& seals = world_.seals;
    for (std::size_t air = flow::sky + 1; air < holds.size(); ++air)
        if (holds[air] != 0) seals.push_back(network_.pockets[air].box);
    sort_and_drop_repeats(seals, [](Rect box) { return std::tuple(box.left, box.top, box.right, box.bottom); });
}

void Flow::carry_atoms() {
    if (tiles_.wet().empty()) return;
    flow::carry(world_, network_, board_, workers_);
    world_.grid.erase_outside();
}

}  // namespace scree
