#include "scree/game/sandbox.hpp"
#include "scree/game/rules.hpp"

#include <algorithm>

namespace scree {

namespace {

std::shared_ptr<const Scene> in_order_of_time(Scene scene) {
    std::ranges::stable_sort(scene.script, {}, &TimedCommand::tick);
    return std::make_shared<const Scene>(std::move(scene));
}

}  // namespace

Sandbox::Sandbox(Scene scene, std::shared_ptr<const MaterialTable> materials, Workers& workers)
    : scene_(in_order_of_time(std::move(scene))),
      world_(std::move(materials), Grid(scene_->size, scene_->edges),
             {.seed = scene_->seed,
              .schedule = scene_->schedule,
              .air = {.weather = scene_->weather},
              .challenge = scene_->challenge}),
      simulation_(world_, workers),
      bodies_(world_, workers) {
    follow_script();
}

Sandbox::Sandbox(const Snapshot& snapshot, Workers& workers)
    : scene_(snapshot.scene),
      world_(snapshot.world.restore()),
      simulation_(world_, workers),
      bodies_(world_, workers),
      next_scripted_(snapshot.next_scripted),
      commands_this_tick_(snapshot.commands_this_tick) {}

template <class Work>
void Sandbox::run(Phase phase, Work work) {
    timings_.measure(phase, work);
    if (watcher_) watcher_(phase);
}

void Sandbox::tick() {
    run(Phase::Wake, [&] { simulation_.wake(); });
    run(Phase::Conduct, [&] { simulation_.conduct_heat(); });
    run(Phase::Fall, [&] { simulation_.fall_and_rise(); });
    run(Phase::Checkerboard, [&] { simulation_.run_checkerboard(); });
    run(Phase::Slump, [&] { simulation_.slump_powders(); });
    run(Phase::Blasts, [&] { simulation_.set_off_blasts(); });
    run(Phase::Particles, [&] { simulation_.fly_particles(); });

    run(Phase::ReadBack, [&] { bodies_.read_back(); });
    run(Phase::Ground, [&] { bodies_.lay_ground(); });
    run(Phase::Pressure, [&] { simulation_.solve_pressure(); });
    run(Phase::Level, [&] { simulation_.level_calm_pools(); });
    run(Phase::Box2D, [&] { bodies_.step(); });
    run(Phase::Rasterize, [&] { bodies_.rasterize(); });
    run(Phase::Flow, [&] { simulation_.carry_liquid(); });
    run(Phase::Air, [&] { simulation_.move_air(); });
    run(Phase::Signals, [&] { simulation_.work_circuits(); });
    run(Phase::Rules, [&] {
        bodies_.care_for_player();
        judge_goals(world_);
    });
    run(Phase::Commands, [&] { finish_tick(); });
}

void Sandbox::finish_tick() {
    if (++world_.tick % ticks_between_keyframes == 0) bodies_.drop_physics();
    commands_this_tick_ = 0;
    follow_script();
}

void Sandbox::perform(const Command& command, Author author) {
    apply(command, author, world_, bodies_, Dice(Dice(world_.dice().bits() + ++commands_this_tick_).bits()));
}

void Sandbox::follow_script() {
    const std::vector<TimedCommand>& script = scene_->script;
    for (; next_scripted_ < script.size() && script[next_scripted_].tick <= world_.tick; ++next_scripted_)
        perform(script[next_scripted_].command, Author::Scene);
}

void Sandbox::adopt(std::shared_ptr<const MaterialTable> materials) {
    bodies_.drop_physics();
    world_.adopt(std::move(materials));
}

Snapshot Sandbox::snapshot(ImageMaker& images) const {
    Snapshot snapshot{images.take(world_), scene_, next_scripted_, commands_this_tick_};
    snapshot.world.state.contacts = bodies_.contacts();
    return snapshot;
}

}  // namespace scree
