#include "sim/flow/carry.hpp"
#include "sim/flow/tuning.hpp"

namespace scree::flow {

namespace {

/// Spray costs far less as particles, which also strike bodies.
void launch_droplets(World& world, Network& network) {
    const auto is_droplet = [](const Pool& pool) {
        return pool.flows && pool.atoms <= largest_droplet && !pool.touches_wall;
    };
    for (Node& node : network.nodes) {
        if (!is_droplet(network.pools[node.pool])) continue;
        node.moves = false;
        Event splash;
        for_each_bit(node.liquid, [&](int index) {
            const Point cell = node.corner + place_in_block(index);
            const Atom atom = world.grid.get(cell);
            if (!world.materials->bands().is_liquid(atom.material) || world.grid.is_owned(cell)) return;
            if (!world.has_space_for_particles()) return world.grid.set(cell, atom.falling());
            const Vec2 velocity =
                (atom.has_current() ? atom.extras.current.velocity() : node.velocity) + node.change.middle;
            world.launch({atom, center_of(cell), velocity});
            if (velocity.y < 0)
                splash = {Event::Kind::Splash, atom.material, cell, splash.amount + 1, length(velocity)};
            world.grid.set(cell, {});
        });
        if (splash.amount > 0) world.events.push_back(splash);
    }
    for (Pool& pool : network.pools) pool.flows = pool.flows && !is_droplet(pool);
}

void prepare(const World& world, Network& network, Tray& tray) {
    const Tile& tile = *tray.tile;
    tray.loaded = tray.submerged = tray.deep = tray.taken = {};
    tray.exits.fill(up);
    tray.cargo.clear();
    tray.leaving.clear();
    tray.spares.clear();
    tray.evicted.clear();
    if (tray.moves)
        for (const Node& node : network.nodes_of(tile)) {
            if (network.pools[node.pool].flows) add_block(tray.loaded, within_chunk(node.corner), node.wet);
            if (node.is_full) tray.exits[block_in_tile(node.corner)] = node.exit;
        }

    // Bodies have moved since the tile was classified, and calm pools have been levelled.
    Tile now;
    now.position = tile.position;
    classify(world, now);
    for (int y = 0; y < chunk_size; ++y) {
        const Mask same = (tile.liquid[y] & now.liquid[y]) | (tile.adrift[y] & now.adrift[y]) |
                          (tile.bubbles[y] & now.air[y] & ~now.empty[y]);
        tray.loaded[y] &= same;
        tray.blocked[y] = ~(now.air[y] | tray.loaded[y]);
        if (!tile.is_wet) continue;
        Mask by_air = tile.air[y] & ~tile.bubbles[y];
        for (const Side side : sides)
            by_air |= tile.next_to(&Tile::air, side, y) & ~tile.next_to(&Tile::bubbles, side, y);
        tray.submerged[y] = ~by_air;
        // Where a body has left.
        for (const Side side : sides)
            tray.deep[y] |= tile.wall[y] & ~by_air & tile.next_to(&Tile::liquid, side, y);
    }
}

/// Liquid that has found no space pushes its way in like any other spare.
void take_in_waiting(World& world, Board& board) {
    std::erase_if(world.particles, [&](const Particle& particle) {
        const Point cell = cell_at(particle.position);
        if (particle.waited == 0 || !world.materials->bands().is_liquid(particle.atom.material) ||
            board.is_blocked(cell))
            return false;
        Tray& tray = *board.find(chunk_of(cell));
        if (!tray.moves) return false;
        tray.put(cell, board.add_stray(particle.atom, particle.velocity));
        return true;
    });
}

}  // namespace

void carry(World& world, Network& network, Board& board, Workers& workers) {
    launch_droplets(world, network);
    board.lay_out(network);
    const std::span trays = board.trays();
    if (trays.empty()) return;
    const auto for_each_tray = [&](auto job) {
        workers.for_each(trays.size(), 3 * tiles_worth_sharing, [&](std::size_t index) { job(*trays[index]); });
    };
    for_each_tray([&](Tray& tray) { prepare(world, network, tray); });
    for_each_tray([&](Tray& tray) {
        if (tray.moves) advect(world, board, tray, network);
    });
    take_in_waiting(world, board);
    for_each_tray(
        [&](Tray& tray) { mend_within(board, tray, world.dice().at(tray.tile->position, Purpose::Mend)); });
    for (const Spare& spare : mend_across(board, world.dice().at({-1, -1}, Purpose::Level)))
        world.launch({board.atom_of(spare.mover), center_of(spare.cell), {}, 1});
    for_each_tray([&](Tray& tray) {
        const int way = world.dice().at(tray.tile->position, Purpose::Displace).side();
        smooth_surface(board, tray, way);
        unload(world, board, tray);
        smooth_interfaces(world, tray, way);
    });
    rehouse_evicted(world, board);
}

}  // namespace scree::flow
