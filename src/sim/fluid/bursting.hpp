#pragma once

#include "scree/world/pressures.hpp"

namespace scree::fluid {

/// A cell of a wall holds this pressure times the square root of its hardness.
inline constexpr float strength_of_hardness = 0.7F * atmosphere;

/// Finds the weakest place in the walls of one vessel, and tears it out if the pressure is too much for it.
class Vessel {
public:
    /// `corner` is any cell that tells this vessel from others, for its random numbers.
    Vessel(FluidAccess& world, Pressures& pressures, Point corner)
        : world_(world), pressures_(pressures), random_(world.clock.random().at(corner, Purpose::Air)) {}

    /// Tries the straight way out that starts at the wall's cell `first`, against the pressure behind it.
    void try_wall(Point first, Point outward, float pressure);
    void burst_weakest_wall();

private:
    struct Breach {
        Point first;
        Point outward;
        int thickness = 0;
        float pressure = 0;
        float excess = 0;  ///< of the pressure over what holds it
    };

    FluidAccess& world_;
    Pressures& pressures_;
    Random random_;
    Breach weakest_;
};

}  // namespace scree::fluid
