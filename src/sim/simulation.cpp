#include "scree/sim/simulation.hpp"

#include "sim/blast.hpp"
#include "sim/checkerboard.hpp"
#include "sim/columns.hpp"
#include "sim/heat.hpp"
#include "sim/liquid/level.hpp"
#include "sim/particles.hpp"
#include "sim/slump.hpp"
#include "sim/wake.hpp"

namespace scree {

Simulation::Simulation(World& world, Workers& workers)
    : world_(world),
      workers_(workers),
      conduction_(std::make_unique<Conduction>()),
      pool_finder_(std::make_unique<PoolFinder>(world)) {}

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
    slides_ = run_passes(world_, workers_, awake_);
}

void Simulation::slump_powders() {
    slump_slopes(world_, workers_, std::move(slides_));
}

void Simulation::level_liquids() {
    level_pools(world_, workers_, *pool_finder_, awake_);
}

void Simulation::set_off_blasts() {
    explode(world_);
}

void Simulation::fly_particles() {
    move_particles(world_);
    world_.grid.erase_outside();
}

}  // namespace scree
