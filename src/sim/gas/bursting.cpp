#include "sim/gas/chambers.hpp"
#include "sim/rules/rules.hpp"

namespace scree::gas {

namespace {

/// A straight way out through a wall.
struct Breach {
    Point first;
    Point outward;
    int thickness = 0;
    float excess = 0;  ///< of the pressure over what holds it
};

float strength_of(const Material& material) {
    return strength_of_hardness * std::sqrt(static_cast<float>(material.hardness));
}

Breach try_wall(const World& world, const Pocket& pocket, Point first, Point outward) {
    Breach breach{first, outward, 0, pocket.chamber->pressure};
    Point cell = first;
    for (; world.materials->bands().is_fixed(world.grid.material(cell));
         cell = cell + outward, ++breach.thickness) {
        const Material& material = (*world.materials)[world.grid.material(cell)];
        breach.excess -= strength_of(material);
        if (material.indestructible || breach.excess <= 0 || breach.thickness == thickest_breach) return {};
    }
    // Liquid there may be the vessel's own, which presses back as hard.
    if (breach.thickness == 0 ||
        (pocket.is_wet && world.materials->bands().is_liquid(world.grid.material(cell))))
        return {};
    if (const Chamber* behind = world.air.chamber_at(cell)) breach.excess -= behind->pressure;
    return breach;
}

Breach weakest_wall(const World& world, Tiles& tiles, const Pocket& pocket) {
    const auto passable = [](const Tile& tile, int y) { return tile.passable(y); };
    Dice dice = world.dice().at(pocket.box.corner(), Purpose::Air);
    Breach weakest;
    for (const Span& span : pocket.spans) {
        for (const Side side : sides) {
            for_each_bit(edge_of(span, side, tiles, passable), [&](int x) {
                const Point outward = four_neighbors[side];
                Breach breach =
                    try_wall(world, pocket, span.tile->origin() + Point{x, span.y} + outward, outward);
                // An even wall gives way anywhere.
                if (breach.excess > 0) breach.excess *= dice.between(0.9F, 1);
                if (breach.excess > weakest.excess) weakest = breach;
            });
        }
    }
    return weakest;
}

void shatter(World& world, Point cell, Vec2 velocity, Dice& dice) {
    Atom atom = world.grid.get(cell);
    const Material& material = (*world.materials)[atom.material];
    if (!material.is_solid() || material.indestructible || !world.has_space_for_particles()) return;
    if (!world.grid.is_owned(cell)) world.cuts.push_back(cell);
    if (material.shatters_into.named())
        atom = world.materials->remake(atom, material.shatters_into.id, dice, atom.heat);
    if (atom.material != empty_id) world.launch({atom, center_of(cell), velocity});
    world.grid.set(cell, {});
}

void burst(World& world, const Breach& breach, float pressure) {
    Dice dice = world.dice().at(breach.first, Purpose::Blast);
    const int radius = smallest_breach + breach.thickness / 2;
    const Point along{breach.outward.y, breach.outward.x};
    const float speed = std::min(fastest_shard, shard_speed * std::sqrt(pressure / atmosphere));
    for (int depth = 0; depth < breach.thickness; ++depth) {
        const int last = radius + dice.pick(radius);
        for (int offset = -radius - dice.pick(radius); offset <= last; ++offset) {
            const Point cell = breach.first + breach.outward * depth + along * offset;
            const Vec2 way = to_vec(breach.outward) +
                             to_vec(along) * (static_cast<float>(offset) / static_cast<float>(3 * radius));
            const float own_speed = speed * dice.between(0.5F, 1);
            if (world.grid.bounds().contains(cell)) shatter(world, cell, way * own_speed, dice);
        }
    }
    world.events.push_back({.kind = Event::Kind::Blast, .cell = breach.first, .amount = 2 * radius});
}

void starve_fire(Grid& grid, Point cell) {
    if (const Atom fuel = grid.get(cell); fuel.mode() == Mode::Burning)
        grid.set(cell, quenched(fuel, smothered_ticks));
}

}  // namespace

void strain_chambers(World& world, Tiles& tiles, std::span<const Pocket> pockets) {
    for (const Pocket& pocket : pockets) {
        if (!pocket.chamber || pocket.is_open) continue;
        for (const Point cell : pocket.burners)
            if (pocket.is_stale) starve_fire(world.grid, cell);
        if (!pocket.is_vessel || pocket.volume < smallest_chamber ||
            pocket.chamber->pressure < strength_of_hardness)
            continue;
        if (const Breach breach = weakest_wall(world, tiles, pocket); breach.excess > 0)
            burst(world, breach, pocket.chamber->pressure);
    }
}

}  // namespace scree::gas
