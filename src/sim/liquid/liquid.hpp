#pragma once

#include "sim/liquid/advection/advection.hpp"
#include "sim/liquid/projection/pressure.hpp"
#include "sim/liquid/sleep/sleep.hpp"

namespace scree {

/// The liquid solver. It solves the incompressible Navier-Stokes equations, in cells, ticks and atoms of water:
///
///     Du/Dt = g - grad p / rho + nu laplacian u        div u = 0
///
/// The method is FLIP (Zhu and Bridson 2005) on a staggered grid, with one atom in each cell. It also solves
/// for the pressure of sealed air, and for what both do to bodies. docs/solvers/liquid.md describes it.
///
/// Its phases come in this order, with the bodies' steps between them as hand_over.hpp says. Nothing else may
/// change the grid meanwhile. It keeps only scratch memory between ticks.
class Liquid {
public:
    Liquid(FluidAccess& world, Workers& workers)
        : world_(world),
          workers_(workers),
          tiles_(world.matter),
          sleep_(world, tiles_),
          advection_(world, tiles_, grid_, pools_, flow_, workers) {}

    void solve_pressure(std::span<Chunk* const> awake);
    /// Levels slow pools and puts them to sleep, and gives the atoms of the others their new velocities.
    void settle();
    void advect() { advection_.move_atoms(); }
    void place_displaced_atoms() { advection_.place_displaced_atoms(); }

private:
    void build_grid();
    void burst_vessels();

    FluidAccess& world_;
    Workers& workers_;
    fluid::Tiles tiles_;
    std::vector<gas::Pocket> pockets_;
    liquid::MacGrid grid_{workers_};
    liquid::Flow flow_;
    liquid::Pools pools_;
    std::vector<liquid::SurfaceFace> surface_;
    std::vector<liquid::CoupledBody> bodies_;
    liquid::PressureSolver solver_;
    liquid::Field last_pressure_;
    liquid::Sleep sleep_;
    liquid::Advection advection_;
};

}  // namespace scree
