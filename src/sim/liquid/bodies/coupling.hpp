#pragma once

#include "sim/liquid/bodies/outline.hpp"
#include "sim/liquid/projection/flow.hpp"
#include "sim/liquid/solver/poisson.hpp"

namespace scree::liquid {

/// A body as the pressure solve meets it: a moving wall that gives way to the pressure on it.
struct CoupledBody {
    /// The faces that one MAC cell or one pocket presses on. `area` is the force of a unit of pressure there,
    /// and its dot product with the body's motion is the space that the body gives up.
    struct Patch {
        int id = 0;
        Twist area;
    };

    std::size_t index = 0;
    bool is_awake = false;
    Vec2 center;  ///< of mass, where the grid shows it
    std::vector<OutlineFace> outline;
    std::vector<Patch> wet_patches;
    std::vector<Patch> air_patches;
    /// The weight of the liquid between each face and the place at which its pressure is known.
    Twist hydrostatic_load;
    float displaced = 0;
    float density = 0;
    int wet_faces = 0;
    bool is_about_to_strike = false;  ///< it will reach liquid within the tick

    /// Of the body with the liquid that clings to it. It is zero while the body sleeps.
    TwistMatrix inverse_mass;
    Twist free_motion;  ///< what it would be after this tick with no fluid
    Twist motion;       ///< with all but the pressure, and after the solve with that too

    /// The force of a unit of pressure on a face.
    Twist area_of(const OutlineFace& face) const {
        const Vec2 outward = to_vec(four_neighbors[face.side]);
        return {outward * -1, -cross(center_of(face.cell) + outward * 0.5F - center, outward)};
    }
    Vec2 velocity_at(Vec2 point) const { return motion.velocity_at(point - center); }
};

/// Finds the bodies that touch liquid or sealed air, and works out all that acts on them but the pressure. The
/// liquid gets the opposite of their friction.
std::vector<CoupledBody> couple_bodies(const FluidAccess& world, const Tiles& tiles, const MacGrid& grid,
                                       Pools& pools, Flow& flow, std::span<gas::Pocket> pockets,
                                       Workers& workers);

/// Applies the solved pressures to the bodies, hands them their loads, and tells the MAC cells how fast their
/// walls move.
void load_bodies(FluidAccess& world, std::span<CoupledBody> bodies, std::span<const gas::Pocket> pockets,
                 Flow& flow);

/// Lists the pools that have no air, with the bodies that shut them in, in the hand-over.
void list_trapped_liquid(FluidAccess& world, const Tiles& tiles, const MacGrid& grid, const Pools& pools,
                         std::span<const CoupledBody> bodies);

}  // namespace scree::liquid
