#include "sim/flow/carry.hpp"
#include "sim/flow/bulk.hpp"
#include "sim/flow/spray.hpp"
#include "sim/flow/tuning.hpp"

namespace scree::flow {

namespace {

/// Only their leads move slow atoms at the right pace, so those are traded just where the bulk gives them out.
BlockMask traded_cells(const Tile& tile, const Node& node) {
    const Vec2 velocity = node.flow.middle;
    const bool is_even = dot(node.flow.stretch, node.flow.stretch) < most_traded_stretch * most_traded_stretch;
    if (node.is_wide || (is_even && dot(velocity, velocity) > slowest_trade * slowest_trade)) return node.open;
    BlockMask cells = 0;
    for (const Side side : {velocity.x > 0 ? left : right, velocity.y > 0 ? up : down}) {
        const Point beyond = node.corner + four_neighbors[side] * block_size;
        const Tile& there = chunk_of(beyond) == tile.position ? tile : *tile.beside[side];
        if (there.is_wet && has_bit(there.bulk[within_chunk(beyond).y], within_chunk(beyond).x))
            cells |= edges[side];
    }
    return cells;
}

void load(Tray& tray, const Node& node, const Network& network) {
    const Pool& pool = network.pools[node.pool];
    node.for_each_block([&](Point corner) {
        if (node.is_full) tray.exits[block_in_tile(corner)] = network.exits[network.index_of(node)];
        if (!pool.flows) return;
        add_block(node.is_wide ? tray.bulk : tray.loaded, within_chunk(corner), node.wet);
        if (network.bulk_of(node) != none)
            add_block(tray.alike, within_chunk(corner), traded_cells(*tray.tile, node));
    });
}

void find_depths(const Tile& tile, Tray& tray) {
    const auto free_air = [](const Tile& each, int y) { return each.air[y] & ~each.bubbles[y]; };
    const MaskSquare by_air = tile.bordering(free_air);
    const MaskSquare by_liquid = tile.bordering([](const Tile& each, int y) { return each.liquid[y]; });
    for (int y = 0; y < chunk_size; ++y) {
        tray.submerged[y] = ~(by_air[y] | free_air(tile, y));
        // Where a body has left.
        tray.deep[y] = tile.wall[y] & tray.submerged[y] & by_liquid[y];
    }
}

void prepare(const World& world, Network& network, Tray& tray) {
    const Tile& tile = *tray.tile;
    tray.loaded = tray.submerged = tray.deep = tray.bulk = tray.alike = tray.flooded = tray.crowded = {};
    tray.longest_wait = 1;
    tray.exits.fill(up);
    tray.cargo.clear();
    tray.leaving.clear();
    tray.spares.clear();
    tray.evicted.clear();
    if (tray.moves)
        for (const Node& node : network.nodes_of(tile)) load(tray, node, network);

    // Bodies may have moved since the tile was classified, and calm pools have been levelled.
    Tile afresh;
    afresh.position = tile.position;
    const bool is_stale = edits_at(world.grid, tile.position) != tile.edits;
    if (is_stale) classify(world, afresh);
    const Tile& now = is_stale ? afresh : tile;
    for (int y = 0; y < chunk_size; ++y) {
        const Mask same = (tile.liquid[y] & now.liquid[y]) | (tile.adrift[y] & now.adrift[y]) |
                          (tile.bubbles[y] & now.air[y] & ~now.empty[y]);
        tray.loaded[y] &= same;
        tray.taken[y] = tray.bulk[y] &= same;
        tray.blocked[y] = ~(now.air[y] | tray.loaded[y] | tray.bulk[y]);
        tray.cleared[y] = now.empty[y] | tray.loaded[y];
    }
    if (tile.is_wet) find_depths(tile, tray);
}

/// Liquid that has found no space pushes its way in like any other spare.
void take_in_waiting(World& world, Board& board) {
    std::erase_if(world.particles, [&](const Particle& particle) {
        const Point cell = cell_at(particle.position);
        if (particle.waited == 0 || !world.materials->bands().is_liquid(particle.atom.material) ||
            board.is_blocked(cell))
            return false;
        Tray& tray = *board.find(chunk_of(cell));
        // What has been refused tries less often, and meanwhile looks farther as a particle.
        if (!tray.moves || (particle.waited > 2 && world.tick % ticks_between_retries != 0)) return false;
        tray.longest_wait = std::max(tray.longest_wait, particle.waited);
        tray.put(cell, board.add_stray(particle.atom, particle.velocity));
        return true;
    });
}

}  // namespace

void carry(World& world, Network& network, Board& board, Workers& workers) {
    launch_spray(world, network);
    board.lay_out(network);
    const std::span trays = board.trays();
    if (trays.empty()) return;
    const auto for_each_tray = [&](auto job) {
        workers.for_each(trays.size(), trays_worth_sharing, [&](std::size_t index) { job(*trays[index]); });
    };
    for_each_tray([&](Tray& tray) { prepare(world, network, tray); });
    for_each_tray([&](Tray& tray) {
        if (tray.moves) advect(world, board, tray, network);
    });
    take_in_waiting(world, board);
    for_each_tray(
        [&](Tray& tray) { mend_within(board, tray, world.dice().at(tray.tile->position, Purpose::Mend)); });
    pass_through_bulk(board, network, world.dice().at({-2, -1}, Purpose::Level), workers);
    for (const Spare& spare : mend_across(board, world.dice().at({-1, -1}, Purpose::Level), workers))
        world.launch({board.atom_of(spare.mover),
                      center_of(spare.cell),
                      {},
                      board.find(chunk_of(spare.cell))->longest_wait});
    for_each_tray([&](Tray& tray) {
        const int way = world.dice().at(tray.tile->position, Purpose::Displace).side();
        smooth_surface(board, tray, way);
        unload(world, board, tray);
        if (tray.moves) unload_bulk(world, board, tray, network);
        smooth_interfaces(world, tray, way);
    });
    rehouse_evicted(world, board, workers);
}

}  // namespace scree::flow
