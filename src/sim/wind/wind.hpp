#pragma once

#include "sim/solver/conjugate_gradients.hpp"
#include "sim/wind/lattice.hpp"

namespace scree {

/// The wind solver. Air is a slightly compressible fluid of unit density, with velocity u and pressure p.
/// Lengths are in cells, and times in ticks:
///
///     Du/Dt = f - grad p        dp/dt = -c^2 (div u - s) - k p
///
/// Here f is buoyancy, vorticity confinement (Fedkiw and others 2001) and drag, s is the air that fans and
/// gusts add, c is the speed of sound, and k is a slow leak of pressure. Each step advects upwind on a
/// staggered grid, and then solves implicitly for the pressure. docs/solvers/wind.md describes the method. The
/// solver keeps only scratch memory between steps.
class Wind {
public:
    explicit Wind(Workers& workers) : workers_(workers), multigrid_(workers) {}

    void run(WindAccess& world, std::span<Chunk* const> awake);

private:
    void solve_pressure();
    void store_air_cells(Air& air);

    Workers& workers_;
    wind::Lattice lattice_;
    Multigrid multigrid_;
    ConjugateGradients iteration_;
    /// The change in each MAC cell's pressure during this step.
    std::vector<float> changes_;
    std::vector<float> residuals_;
};

}  // namespace scree
