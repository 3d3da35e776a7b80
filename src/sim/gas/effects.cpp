#include "sim/fluid/bursting.hpp"
#include "sim/gas/chambers.hpp"
#include "sim/rules/rules.hpp"

namespace scree::gas {
namespace {

/// Tests each wall of a pocket against its pressure, and bursts the weakest if it cannot hold.
void strain_walls(FluidAccess& world, const Tiles& tiles, Pressures& pressures, const Pocket& pocket) {
    const auto passable = [](const Tile& tile, int y) { return tile.passable(y); };
    Vessel vessel(world, pressures, pocket.box.corner());
    for (const Span& span : pocket.spans) {
        for (const Side side : sides) {
            const Point outward = four_neighbors[side];
            for_each_bit(edge_of(span, side, tiles, passable), [&](int x) {
                vessel.try_wall(span.tile->origin() + Point{x, span.y} + outward, outward,
                                pocket.chamber->pressure);
            });
        }
    }
    vessel.burst_weakest_wall();
}

void starve_fire(Grid& grid, Point cell) {
    if (const Atom fuel = grid.get(cell); fuel.mode() == Mode::Burning)
        grid.set(cell, quenched(fuel, smothered_ticks));
}

}  // namespace

void strain_chambers(FluidAccess& world, const Tiles& tiles, std::span<const Pocket> pockets) {
    Pressures pressures(world.matter, world.air, world.liquid);
    for (const Pocket& pocket : pockets) {
        if (!pocket.chamber || pocket.is_open) continue;
        for (const Point cell : pocket.burners)
            if (pocket.is_stale) starve_fire(world.grid, cell);
        if (pocket.is_vessel && pocket.volume >= smallest_chamber &&
            pocket.chamber->pressure >= strength_of_hardness)
            strain_walls(world, tiles, pressures, pocket);
    }
}

}  // namespace scree::gas
