#include "scree/sim/simulation.hpp"

#include "sim/falling/columns.hpp"
#include "sim/heat/heat.hpp"
#include "sim/liquid/liquid.hpp"
#include "sim/particles/blast.hpp"
#include "sim/particles/particles.hpp"
#include "sim/particles/rays.hpp"
#include "sim/powder/conveying.hpp"
#include "sim/powder/necks.hpp"
#include "sim/powder/slump.hpp"
#include "sim/schedule/checkerboard.hpp"
#include "sim/schedule/wake.hpp"
#include "sim/scripts/material_scripts.hpp"
#include "sim/signals/signals.hpp"
#include "sim/wind/wind.hpp"

namespace scree {

Simulation::Simulation(World& world, Workers& workers)
    : schedule_(world.schedule),
      cells_(world, world),
      rules_{cells_, world.air, world.particles, world.blasts, world.air.gas_sources, world.cuts, world.events},
      powders_{cells_, world.particles},
      flight_{cells_,         world.air,  world.bodies,   world.particles, world.blasts, world.air.gas_sources,
              world.impulses, world.cuts, world.footings, world.events},
      fluids_{cells_,          world.bodies,    world.liquid, world.air,
              world.hand_over, world.particles, world.cuts,   world.events},
      winds_{cells_, world.bodies, world.air, world.particles},
      circuits_{cells_,           world.air,    world.liquid,    world.joints,
                world.open_doors, world.bodies, world.particles, world.air.gas_sources},
      scripts_{cells_, world.structures, world.stopped_scripts, world.blasts, world.cuts, world.printed},
      workers_(workers),
      conduction_(std::make_unique<Conduction>()),
      liquid_(std::make_unique<Liquid>(fluids_, workers)),
      wind_(std::make_unique<Wind>(workers)),
      signals_(std::make_unique<Signals>(circuits_, workers)) {}

Simulation::~Simulation() = default;

void Simulation::wake() {
    rules_.events.clear();
    wake_chunks(cells_, workers_, awake_);
}

void Simulation::conduct_heat() {
    conduction_->run(rules_, workers_, awake_);
}

void Simulation::fall_and_rise() {
    sweep_columns(cells_, workers_, awake_);
}

void Simulation::run_checkerboard() {
    grains_ = run_passes(rules_, schedule_, workers_, awake_);
}

void Simulation::slump_powders() {
    convey_grains(powders_, grains_.belts);
    throttle_necks(powders_, grains_.lips);
    slump_slopes(powders_, workers_, std::move(grains_.slides));
}

void Simulation::solve_pressure() {
    liquid_->solve_pressure(awake_);
}

void Simulation::settle_liquid() {
    liquid_->settle();
}

void Simulation::advect_liquid() {
    liquid_->advect();
}

void Simulation::place_displaced_atoms() {
    liquid_->place_displaced_atoms();
    cells_.grid.erase_outside();
}

void Simulation::move_air() {
    wind_->run(winds_, awake_);
}

void Simulation::work_circuits() {
    signals_->run(awake_);
}

std::vector<Rect> Simulation::run_scripts() {
    return run_material_scripts(scripts_, workers_, awake_);
}

void Simulation::set_off_blasts() {
    explode(flight_);
}

void Simulation::fly_particles() {
    move_rays(flight_);
    move_particles(flight_, workers_);
    cells_.grid.erase_outside();
}

}  // namespace scree
