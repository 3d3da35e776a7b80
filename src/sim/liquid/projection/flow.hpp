#pragma once

#include "sim/liquid/grid/pools.hpp"

namespace scree::liquid {

/// The liquid's velocities and the forces on it, on the MAC grid, in one tick. Velocities are in cells a tick,
/// and count to the right or downward.
struct Flow {
    // By MAC cell, from the particle-to-grid transfer.
    Field atoms;          ///< of liquid
    SideFields weights;   ///< those atoms, each weighted by its nearness to that side
    SideFields momenta;   ///< the sum of their velocities across that side, weighted alike
    AxisFields velocity;  ///< their mean
    Field density;
    Field viscosity;

    // By MAC cell, for the forces.
    Field is_asleep;         ///< 1 if it keeps its stored pressure, and takes no part in the solve
    Field damping;           ///< the share of its velocity that it loses in a tick if it is slow
    Field has_floor;         ///< 1 if its pool is not in free fall
    Field is_resting;        ///< 1 for liquid that lies on a wall or on wet liquid, so that it has a level
    Field touches_body;      ///< 1 if it does
    AxisFields gain;         ///< velocity that viscosity and bodies add to it
    SideFields wall_speeds;  ///< of the bodies on each side, across that side
    SideFields apertures;    ///< summed over each side
    SideFields
        spreading;   ///< one over the width over which the flux through a side spreads within the MAC cell
    Field pressure;  ///< at the middle of its block

    // By face.
    Field before;     ///< the velocity that the atoms have brought
    Field after;      ///< with all forces but the pressure, and after the projection with that too
    Field lightness;  ///< the velocity that it gains for a unit of pressure across it; 0 between dry MAC cells

    // By MAC cell and side, for the grid-to-particle transfer.
    SideFields side_velocity;
    SideFields side_change;
    SideFields side_flux;  ///< in cells a tick
    Field pic;             ///< its PIC fraction
    Field is_skin;         ///< 1 if it is dry, and goes with a wet neighbor
    Field squared_speed;
    Field tilt;  ///< how much its horizontal velocity grows for each cell down

    std::array<Field, 6> scratch;

    /// Visits the fields of the particle-to-grid transfer.
    void for_each_sum(auto visit) {
        for (Field* field : {&atoms, &density, &viscosity}) visit(*field);
        for (const std::span<Field> fields :
             {std::span<Field>(weights), std::span<Field>(momenta), std::span<Field>(velocity)})
            for (Field& field : fields) visit(field);
    }

    /// Visits the fields that later steps write only in places. The transfer clears them.
    void for_each_partly_written_field(auto visit) {
        for (Field* field : {&is_asleep, &damping, &has_floor, &is_resting}) visit(*field);
    }

    /// Visits the fields that only bodies and viscosity write. They are cleared only if they have been written.
    void for_each_rarely_written_field(auto visit) {
        visit(touches_body);
        for (Field& field : gain) visit(field);
        for (Field& field : wall_speeds) visit(field);
    }
    int end_of_rare_values = 0;  ///< they are zero from this MAC cell on

    Vec2 velocity_after(int mac) const {
        return {(side_velocity[left][mac] + side_velocity[right][mac]) / 2,
                (side_velocity[up][mac] + side_velocity[down][mac]) / 2};
    }
};

/// The particle-to-grid transfer: sums the atoms of each MAC cell.
void transfer_to_grid(const Matter& matter, const MacGrid& grid, Flow& flow);

/// Decides which MAC cells are wet, now that it is known which way the liquid moves.
void find_free_surfaces(MacGrid& grid, Flow& flow);

/// Gives each face its velocity, and applies gravity, viscosity and friction to it.
void apply_forces(const MacGrid& grid, Flow& flow);

/// Applies the solved pressure to the faces, extrapolates them into dry MAC cells, and works out the velocities
/// at the sides of each.
void project(const MacGrid& grid, Flow& flow);

}  // namespace scree::liquid
