#include "sim/fluid/bursting.hpp"

#include "scree/world/materials/stains.hpp"

namespace scree::fluid {
namespace {

/// A wall of more cells than this holds any pressure.
constexpr int thickest_breach = 24;
/// A burst tears out at least this many cells to each side.
constexpr int smallest_breach = 3;
/// Shards fly at up to this many cells a tick times the square root of the atmospheres, and no faster than the
/// second figure.
constexpr float shard_speed = 2.5F;
constexpr float fastest_shard = 8;

void shatter(FluidAccess& world, Point cell, Vec2 velocity, Random& random) {
    Atom atom = world.grid.get(cell);
    const Material& material = (*world.materials)[atom.material];
    if (!material.is_solid() || material.indestructible || !has_space(world.particles)) return;
    if (!world.grid.is_owned(cell)) world.cuts.push_back(cell);
    atom = shattered(atom, *world.materials, random);
    if (atom.material != empty_id) launch(world.particles, {atom, center_of(cell), velocity});
    world.grid.set(cell, {});
}

}  // namespace

void Vessel::try_wall(Point first, Point outward, float pressure) {
    Breach breach{first, outward, 0, pressure, pressure};
    Point cell = first;
    for (; world_.materials->bands().is_fixed(world_.grid.material(cell));
         cell = cell + outward, ++breach.thickness) {
        const Material& material = (*world_.materials)[world_.grid.material(cell)];
        breach.excess -= strength_of_hardness * std::sqrt(static_cast<float>(material.hardness));
        if (material.indestructible || breach.excess <= 0 || breach.thickness == thickest_breach) return;
    }
    if (breach.thickness == 0) return;
    if (world_.grid.bounds().contains(cell)) breach.excess -= pressures_.at(cell);
    // An even wall gives way anywhere.
    if (breach.excess > 0) breach.excess *= random_.between(0.9F, 1);
    if (breach.excess > weakest_.excess) weakest_ = breach;
}

void Vessel::burst_weakest_wall() {
    const Breach& breach = weakest_;
    if (breach.excess <= 0) return;
    Random random = world_.clock.random().at(breach.first, Purpose::Blast);
    const int radius = smallest_breach + breach.thickness / 2;
    const Point along{breach.outward.y, breach.outward.x};
    const float speed = std::min(fastest_shard, shard_speed * std::sqrt(breach.pressure / atmosphere));
    for (int depth = 0; depth < breach.thickness; ++depth) {
        const int last = radius + random.pick(radius);
        for (int offset = -radius - random.pick(radius); offset <= last; ++offset) {
            const Point cell = breach.first + breach.outward * depth + along * offset;
            const Vec2 way = to_vec(breach.outward) +
                             to_vec(along) * (static_cast<float>(offset) / static_cast<float>(3 * radius));
            const float own_speed = speed * random.between(0.5F, 1);
            if (world_.grid.bounds().contains(cell)) shatter(world_, cell, way * own_speed, random);
        }
    }
    world_.events.push_back({.kind = Event::Kind::Blast, .cell = breach.first, .amount = 2 * radius});
}

}  // namespace scree::fluid
