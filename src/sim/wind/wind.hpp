#pragma once

#include "sim/solver/conjugate_gradients.hpp"
#include "sim/wind/lattice.hpp"

namespace scree {

/// The wind solver. Air is a slightly compressible fluid of unit density, in cells and ticks:
///
///     Du/Dt = f - grad p        dp/dt = -c^2 (div u - s)
///
/// Here f is buoyancy and vorticity confinement (Fedkiw and others 2001), s is what fans and gusts add, and c
/// is the speed of sound. docs/solvers/wind.md describes the method. It keeps only scratch memory between
/// steps.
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
    std::vector<float> changes_;  ///< of pressure
    std::vector<float> residuals_;
};

}  // namespace scree
