#include "scree/sim/simulation.hpp"

#include "sim/falling/columns.hpp"
#include "sim/heat/heat.hpp"
#include "sim/liquid/liquid.hpp"
#include "sim/particles/blast.hpp"
#include "sim/particles/particles.hpp"
#include "sim/particles/rays.hpp"
#include "sim/powder/necks.hpp"
#include "sim/powder/slump.hpp"
#include "sim/schedule/checkerboard.hpp"
#include "sim/schedule/wake.hpp"
#include "sim/signals/signals.hpp"
#include "sim/wind/wind.hpp"

namespace scree {

Simulation::Simulation(World& world, Workers& workers)
    : world_(world),
      workers_(workers),
      conduction_(std::make_unique<Conduction>()),
      liquid_(std::make_unique<Liquid>(world, workers)),
      wind_(std::make_unique<Wind>(workers)),
      signals_(std::make_unique<Signals>(world)) {}

Simulation::~Simulation() = default;

void Simulation::wake() {
    world_.events.clear();
    wake_chunks(world_, workers_, awake_);
}

void Simulation::conduct_heat() {
    conduction_->run(world_, workers_, awake_);
}

void Simulation::fall_and_rise() {
    sweep_columns(world_, workers_, awake_);
}

void Simulation::run_checkerboard() {
    grains_ = run_passes(world_, workers_, awake_);
}

void Simulation::slump_powders() {
    throttle_necks(world_, grains_.lips);
    slump_slopes(world_, workers_, std::move(grains_.slides));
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

void Simulation::rehouse_evicted() {
    liquid_->rehouse_evicted();
}

void Simulation::move_air() {
    wind_->run(world_, awake_);
}

void Simulation::work_circuits() {
    signals_->run(awake_);
}

void Simulation::set_off_blasts() {
    explode(world_);
}

void Simulation::fly_particles() {
    move_rays(world_);
    move_particles(world_);
    world_.grid.erase_outside();
}

}  // namespace scree
