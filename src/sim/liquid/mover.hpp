#pragma once

#include "scree/base/cell_walk.hpp"

#include "sim/liquid/pools.hpp"

namespace scree {

/// The only way in which levelling changes the grid. Pools are found first and moved afterward, so each
/// move checks that both of its ends are still as they were.
class Mover {
public:
    Mover(World& world, MaterialId id, Dice pool_dice)
        : grid(world.grid),
          materials(*world.materials),
          bands(materials.bands()),
          liquid(id),
          fluidity(materials[id].spread.probability()),
          dice(pool_dice),
          world_(world) {}

    Grid& grid;
    const MaterialTable& materials;
    const Bands& bands;
    MaterialId liquid;
    float fluidity;  ///< 1 for water, and less for what is thicker
    Dice dice;

    bool is_airy(Point cell) const { return bands.is_airy(grid.material(cell)); }
    bool is_in_motion(Point cell) const {
        return bands.is_loose(grid.material(cell)) && grid.fall(cell) > fall::resting;
    }
    bool is_falling(Point cell) const { return is_in_motion(cell) && grid.fall(cell) >= fall::slowest; }
    bool floats(Point cell) const { return floats_on(world_, liquid, cell); }
    bool holds_liquid(Point cell) const { return grid.material(cell) == liquid; }

    /// Swaps the liquid at `from` with what is at `to`.
    void move(Point from, Point to, std::int8_t speed = fall::resting) {
        Atom atom = grid.get(from);
        atom.fall = speed;
        atom.heading = 0;
        grid.set(from, grid.get(to));
        grid.set(to, atom);
    }

    bool can_fling() const { return world_.has_space_for_particles(); }

    /// Takes the liquid at `from`, and launches it from the cell `nozzle`. Each drop gets a different head
    /// start, or a jet would leave in pulses.
    void fling(Point from, Point nozzle, Vec2 velocity) {
        const Vec2 position = to_vec(nozzle) + Vec2{dice.between(0.05F, 0.95F), dice.between(0.05F, 0.95F)};
        CellWalk walk(position, velocity * dice.between(0, 1));
        bool clear = true;
        while (clear && walk.step())
            clear = grid.bounds().contains(walk.cell()) && (is_airy(walk.cell()) || is_falling(walk.cell()));
        world_.launch({grid.get(from), clear ? walk.end() : position, velocity});

        // Gas in the way bubbles back through the pool, or a pocket of it would never fill.
        const bool displaces_gas = bands.is_gas(grid.material(nozzle));
        grid.set(from, displaces_gas ? grid.get(nozzle) : Atom{});
        if (displaces_gas) grid.set(nozzle, {});
    }

private:
    World& world_;
};

}  // namespace scree
