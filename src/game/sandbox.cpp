#include "scree/game/sandbox.hpp"

#include <algorithm>

namespace scree {

Sandbox::Sandbox(Scene scene, std::shared_ptr<const MaterialTable> materials, Workers& workers)
    : scene_(std::move(scene)),
      world_(std::move(materials), Grid(scene_.size, scene_.edges), {.seed = scene_.seed}),
      simulation_(world_, workers),
      bodies_(world_, workers) {
    std::ranges::stable_sort(scene_.script, {}, &TimedCommand::tick);
    follow_script();
}

void Sandbox::tick() {
    timings_.measure(Phase::Wake, [&] { simulation_.wake(); });
    timings_.measure(Phase::Conduct, [&] { simulation_.conduct_heat(); });
    timings_.measure(Phase::Fall, [&] { simulation_.fall_and_rise(); });
    timings_.measure(Phase::Checkerboard, [&] { simulation_.run_checkerboard(); });
    timings_.measure(Phase::Slump, [&] { simulation_.slump_powders(); });
    timings_.measure(Phase::Level, [&] { simulation_.level_liquids(); });
    timings_.measure(Phase::Blasts, [&] { simulation_.set_off_blasts(); });
    timings_.measure(Phase::Particles, [&] { simulation_.fly_particles(); });
    timings_.measure(Phase::ReadBack, [&] { bodies_.read_back(); });
    timings_.measure(Phase::Ground, [&] { bodies_.lay_ground(); });
    timings_.measure(Phase::Box2D, [&] { bodies_.step(); });
    timings_.measure(Phase::Stamp, [&] { bodies_.stamp(); });
    ++world_.tick;
    commands_this_tick_ = 0;
    if (world_.tick % 60 == 0) timings_.measure(Phase::Box2D, [&] { bodies_.drop_physics(); });
    timings_.measure(Phase::Commands, [&] { follow_script(); });
}

void Sandbox::perform(const Command& command) {
    apply(command, world_, bodies_, Dice(Dice(world_.dice().bits() + ++commands_this_tick_).bits()));
}

void Sandbox::follow_script() {
    for (; next_scripted_ < scene_.script.size() && scene_.script[next_scripted_].tick <= world_.tick;
         ++next_scripted_)
        perform(scene_.script[next_scripted_].command);
}

}  // namespace scree
