#include <ranges>
#include "sim/gas/chambers.hpp"

namespace scree::gas {

namespace {

void explore_around_liquid(PocketFinder& finder, const Tiles& tiles, Workers& workers) {
    const std::span wet = tiles.wet();
    std::vector<std::vector<Span>> shores(wet.size());
    workers.for_each(wet.size(), 4 * tiles_worth_sharing, [&](std::size_t index) {
        Tile* tile = wet[index];
        const MaskSquare by_air = tile->bordering(
            [](const Tile& each, int y) { return each.air[y] & ~(each.sealed[y] | each.open_sky[y]); });
        for (int y = 0; y < chunk_size; ++y)
            if (const Mask cells = by_air[y] & (tile->liquid[y] | tile->adrift[y]); cells != 0)
                shores[index].push_back({tile, y, cells});
    });
    for (const Span& shore : shores | std::views::join) finder.explore_around(shore);
}

/// Searches for pockets in the areas that have just been drawn. Only air beside a wall can have been sealed.
void explore_drawing(PocketFinder& finder, const FluidAccess& world, Tiles& tiles,
                     std::span<Chunk* const> awake) {
    for (const Chunk* chunk : awake) {
        if (std::ranges::none_of(world.air.redrawn,
                                 [&](Rect box) { return box.grown(1).overlaps(chunk->area()); }) ||
            !has_solids(world.matter, *chunk))
            continue;
        Tile& tile = tiles.at(chunk->position);
        for (int y = 0; y < chunk_size; ++y)
            finder.explore_around({&tile, y, chunk->awake[y] & tile.wall[y] & ~tile.pores[y]});
    }
}

/// Searches for pockets around heated atoms and newly made gas. Returns the spans of that new gas.
std::vector<Span> explore_pressure_sources(PocketFinder& finder, const FluidAccess& world, Tiles& tiles,
                                           std::span<Chunk* const> awake) {
    std::vector<Span> fresh;
    for (const Chunk* chunk : awake) {
        if (!chunk->cells.has_any(heat_planes | bit(state_plane))) continue;
        const PressureSources sources = find_pressure_sources(world.matter, *chunk);
        if (is_clear(sources.heated) && is_clear(sources.fresh)) continue;
        Tile& tile = tiles.at(chunk->position);
        for (int y = 0; y < chunk_size; ++y) {
            finder.explore({&tile, y, sources.heated[y] | sources.fresh[y]});
            finder.explore_around({&tile, y, sources.heated[y] & ~tile.air[y]});
            if (sources.fresh[y] != 0) fresh.push_back({&tile, y, sources.fresh[y]});
        }
    }
    return fresh;
}

/// Searches for necks around a few random sources of gas. Gas that is made in unsealed air may still have only
/// a narrow way out, as in a kettle, a rocket or a loosely fitting cannon.
void find_vents(PocketFinder& finder, std::vector<Span> sources, Random random) {
    for (int search = 0; search < most_vent_searches; ++search) {
        std::erase_if(sources, [](Span& span) {
            return (span.cells &= span.tile->open_sky[span.y] & ~span.tile->sealed[span.y]) == 0;
        });
        if (sources.empty()) return;
        Span source = sources[random.pick(static_cast<int>(sources.size()))];
        source.cells = bit(random.one_in(2) ? lowest_bit(source.cells) : highest_bit(source.cells));
        finder.seal_at_neck({source}, shallowest_vessel);
        std::erase_if(sources, [&](const Span& span) { return span.tile == source.tile; });
    }
}

/// Clears the fresh flag of gas atoms in the open air, whose extra volume has escaped to the sky.
void spend_fresh_gas(Grid& grid, const Span& span) {
    for_each_bit(span.cells & span.tile->open_sky[span.y] & ~span.tile->sealed[span.y], [&](int x) {
        const Point cell = span.tile->origin() + Point{x, span.y};
        Atom atom = grid.get(cell);
        atom.state ^= Atom::fresh_gas;
        grid.set(cell, atom);
    });
}

}  // namespace

void find_pockets(FluidAccess& world, Tiles& tiles, std::span<Chunk* const> awake, std::vector<Pocket>& pockets,
                  Workers& workers) {
    PocketFinder finder(world.matter, tiles, pockets);
    finder.explore_within_tiles(workers);
    explore_around_liquid(finder, tiles, workers);
    if (!world.air.redrawn.empty()) explore_drawing(finder, world, tiles, awake);
    for (std::size_t index = 0; index < world.bodies.size(); ++index)
        if (world.hand_over.couplings[index].bore != here)
            finder.explore(world.bodies[index].footprint.grown(1));
    std::vector<Span> fresh;
    if (world.clock.tick % ticks_between_air_looks == 0 || !world.air.redrawn.empty())
        fresh = explore_pressure_sources(finder, world, tiles, awake);
    std::vector<Span> sources = fresh;
    for (const Gust& source : world.air.gas_sources) {
        const Point local = within_chunk(source.cell);
        finder.explore(sources.emplace_back(Span{&tiles.at(chunk_of(source.cell)), local.y, bit(local.x)}));
    }

    inherit_chambers(world, tiles, finder, pockets);
    find_vents(finder, std::move(sources), world.clock.random().at({-1, -1}, Purpose::Air));
    for (const Span& span : fresh) spend_fresh_gas(world.grid, span);
}

}  // namespace scree::gas
