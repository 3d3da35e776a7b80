#include "sim/powder/conveying.hpp"

namespace scree {
namespace {

/// Whether a belt of this speed, in cells a tick, crosses into another cell in this tick.
bool is_belt_due(Chance speed, std::int64_t tick) {
    const auto cells_covered = [&](std::int64_t ticks) { return ticks * speed.parts() / Chance::certain; };
    return cells_covered(tick + 1) != cells_covered(tick);
}

/// Moves the column of grains on a conveyor's cell by one step, up to the first grain that is blocked. Returns
/// whether any grain moved.
bool convey_column(Matter& matter, Point belt) {
    Grid& grid = matter.grid;
    const Bands& bands = matter.materials->bands();
    const std::optional<Point> step = belt_step(
        *matter.materials, [&](Point offset) { return grid.get(belt + offset); },
        [&](Point offset) { return grid.is_owned(belt + offset); });
    if (!step) return false;
    for (Point cell = belt + above; is_resting_grain(grid.get(cell), grid.is_owned(cell), bands) &&
                                    yields_to_belt(grid.get(cell + *step), bands);
         --cell.y) {
        const Atom grain = grid.get(cell);
        grid.set(cell, grid.get(cell + *step));
        grid.set(cell + *step, grain);
    }
    return true;
}

}  // namespace

void convey_grains(PowderAccess& world, std::span<const Point> fronts) {
    for (const Point front : fronts) {
        const Atom belt = world.grid.get(front);
        const Material& material = (*world.materials)[belt.material];
        if (belt_speed(belt, material) == 0 || !is_belt_due(material.spread, world.clock.tick)) continue;
        const auto is_same_belt = [&](Point cell) {
            return world.grid.material(cell) == belt.material && world.grid.get(cell).state != idle_state;
        };
        for (Point cell = front; is_same_belt(cell) && convey_column(world.matter, cell);) {
            cell.x -= belt_direction(material.behavior);
            // On a sloping belt, the column behind may stand one step lower or higher.
            cell.y += !is_same_belt(cell) ? 1 : is_same_belt(cell + above) ? -1 : 0;
        }
    }
}

}  // namespace scree
