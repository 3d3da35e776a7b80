#pragma once

#include "sim/liquid/bodies/coupling.hpp"
#include "sim/liquid/solver/poisson.hpp"

namespace scree::liquid {

/// Finds the pressures that make the flow free of divergence in every wet MAC cell.
///
/// A face's velocity becomes `after + lightness (p_low - p_high)`, and the fluxes out of a wet MAC cell must
/// sum to zero. A pocket of sealed air is one more unknown, which yields by the gas law, and each body gives
/// way in the same solve. The solve starts from the pressures of the last tick.
class PressureSolver {
public:
    /// Reads the last tick's pressures.
    static void recall(const LiquidState& state, const Tiles& tiles, const MacGrid& grid, Field& pressures);

    /// Leaves the result in `flow.pressure` and in the pockets. A dry MAC cell gets the pressure of its air.
    void solve(const LiquidState& state, const MacGrid& grid, std::span<const SurfaceFace> surface, Flow& flow,
               std::span<gas::Pocket> pockets, std::span<const CoupledBody> bodies);

    /// Stores the pressures of the pools that are awake, with dry MAC cells at the pressure under their level.
    void store(const Tiles& tiles, const MacGrid& grid, const Pools& pools, const Flow& flow,
               LiquidState& state);

private:
    void list_rows(const MacGrid& grid);
    int unknown_of(gas::Pocket& pocket, float guess);
    void add_surface(const MacGrid& grid, std::span<const SurfaceFace> surface, const Flow& flow,
                     std::span<gas::Pocket> pockets);
    void add_bodies(const MacGrid& grid, std::span<gas::Pocket> pockets, std::span<const CoupledBody> bodies);

    PoissonSystem system_;
    PoissonSolver solver_;
    Field unknowns_;
    int next_unknown_ = 0;
};

// The solver's loops over the MAC grid.

/// Fills in the part of the system that the MAC grid makes, and the first guess.
void assemble_grid(const MacGrid& grid, const Flow& flow, PoissonSystem& system, Field& guess);
/// The squared error in velocity that each wet MAC cell may be left with, summed over all.
float sum_allowed_errors(const MacGrid& grid, const Flow& flow);
/// Gives the MAC cells that are awake their solved pressure, which is 0 in the dry ones.
void take_solution(const MacGrid& grid, const Field& solved, Flow& flow);
/// Adds to the pressure of each dry MAC cell what its own level makes at the middle of its block.
void find_pressures_to_store(const MacGrid& grid, const Flow& flow, Field& pressures);

}  // namespace scree::liquid
