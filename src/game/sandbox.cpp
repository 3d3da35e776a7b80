#include "scree/game/sandbox.hpp"

#include <algorithm>

#include "game/player/hands.hpp"
#include "game/player/vitals.hpp"
#include "game/room_undo.hpp"
#include "game/scripts/scene_script.hpp"
#include "scree/game/challenge_rules.hpp"
#include "scree/world/census.hpp"

namespace scree {

namespace {

std::shared_ptr<const Scene> in_order_of_time(Scene scene) {
    std::ranges::stable_sort(scene.draws, {}, &TimedCommand::tick);
    return std::make_shared<const Scene>(std::move(scene));
}

/// Builds a scene's first material table. It covers all the draws if that fits, so that the draws need not
/// renumber the world one by one.
std::shared_ptr<const MaterialTable> first_table(const Scene& scene, const SharedCatalogue& catalogue) {
    std::vector<std::string> names = materials_named(scene.draws);
    append(names, scene.challenge.script.code.literals());
    return catalogue->reach(names).size() <= MaterialTable::most_materials ? MaterialTable::of(catalogue, names)
                                                                           : MaterialTable::of(catalogue);
}

WorldState first_state(const Scene& scene) {
    WorldState state;
    state.tick = scene.first_tick;
    state.seed = scene.seed;
    state.schedule = scene.schedule;
    state.air.weather = scene.weather;
    state.structures.mode = scene.structures;
    state.challenge = scene.challenge;
    return state;
}

}  // namespace

Sandbox::Sandbox(Scene scene, const SharedCatalogue& catalogue, Workers& workers)
    : scene_(in_order_of_time(std::move(scene))),
      world_(first_table(*scene_, scene_->materials ? scene_->materials : catalogue),
             Grid(scene_->size, scene_->edges), first_state(*scene_)),
      simulation_(world_, workers),
      bodies_(world_, workers) {
    apply_due_draws();
    start_scene_script();
}

Sandbox::Sandbox(const Snapshot& snapshot, Workers& workers)
    : scene_(snapshot.scene),
      world_(snapshot.world.restore()),
      simulation_(world_, workers),
      bodies_(world_, workers),
      next_draw_(snapshot.next_draw),
      commands_this_tick_(snapshot.commands_this_tick) {}

template <class Work>
void Sandbox::run(Phase phase, Work work) {
    timings_.measure(phase, work);
    if (watcher_) watcher_(phase);
}

template <class Work>
void Sandbox::edit(Rect area, Work work) {
    refresh(area);
    work();
    if (backend_ != nullptr) backend_->store(world_, area);
}

void Sandbox::tick() {
    world_.printed.clear();
    if (backend_ != nullptr)
        run(Phase::Gpu, [&] { backend_->tick(world_); });
    else
        simulate();
    run(Phase::Commands, [&] { finish_tick(); });
}

void Sandbox::simulate() {
    run(Phase::Wake, [&] { simulation_.wake(); });
    run(Phase::Conduct, [&] { simulation_.conduct_heat(); });
    run(Phase::Fall, [&] { simulation_.fall_and_rise(); });
    run(Phase::Checkerboard, [&] { simulation_.run_checkerboard(); });
    run(Phase::Slump, [&] { simulation_.slump_powders(); });
    run(Phase::Blasts, [&] { simulation_.set_off_blasts(); });
    run(Phase::Particles, [&] { simulation_.fly_particles(); });

    run(Phase::ReadBack, [&] { bodies_.read_back(); });
    run(Phase::Ground, [&] {
        for (PersonId person = 0; person < static_cast<PersonId>(world_.people.size()); ++person)
            hold_up_carried(world_, person);
        bodies_.lay_ground();
        bodies_.ask_for_loads();
    });
    run(Phase::Pressure, [&] { simulation_.solve_pressure(); });
    run(Phase::Level, [&] { simulation_.settle_liquid(); });
    run(Phase::Box2D, [&] { bodies_.step(); });
    timings_.measure(Phase::Rasterize, [&] { bodies_.lift_moved(); });
    run(Phase::Flow, [&] { simulation_.advect_liquid(); });
    run(Phase::Rasterize, [&] {
        bodies_.put_down();
        simulation_.place_displaced_atoms();
    });
    run(Phase::Stress, [&] { bodies_.check_stresses(simulation_.awake_chunks()); });
    run(Phase::Air, [&] { simulation_.move_air(); });
    run(Phase::Signals, [&] { simulation_.work_circuits(); });
    run(Phase::Scripts, [&] {
        run_material_scripts();
        call_scene_script();
    });
    run(Phase::Rules, [&] {
        for (PersonId person = 0; person < static_cast<PersonId>(world_.people.size()); ++person)
            update_vitals(world_, bodies_, person);
        judge_goals(world_);
    });
}

void Sandbox::hand_to(GpuBackend* backend) {
    refresh(world_.grid.bounds());
    bodies_.drop_physics();
    world_.events.clear();
    backend_ = backend;
    if (backend_ != nullptr) backend_->load(world_);
}

void Sandbox::finish_tick() {
    if (++world_.tick % ticks_between_keyframes == 0) bodies_.drop_physics();
    commands_this_tick_ = 0;
    apply_due_draws();
}

/// Gives the world the materials that a command needs, and returns whether it could. `context` is the complaint
/// to fill in if it could not.
bool Sandbox::prepare_materials(const Command& command, Complaint context) {
    try {
        if (const auto* redefine = std::get_if<Redefine>(&command))
            renumber(redefine->materials, {}, redefine->renaming);
        make_room_for(materials_named(command));
        return true;
    } catch (const InputError& error) {
        context.cause = error.what();
        context.kind = Complaint::Kind::Refusal;
        complain(std::move(context));
        return false;
    }
}

void Sandbox::carry_out(const Command& command, Source source, Author author, Complaint context) {
    if (std::holds_alternative<Clear>(command) && refusal(command, world_).empty())
        next_draw_ = scene_->draws.size();
    const Random random(Random(world_.random().bits() + ++commands_this_tick_).bits());
    edit(reach_of(command, world_.grid.bounds()),
         [&] { context.cause = apply(command, source, author, world_, bodies_, random); });
    complain(std::move(context));
}

void Sandbox::draw(const TimedCommand& timed) {
    const Complaint context{.place = {"", timed.line}};
    if (prepare_materials(timed.command, context)) carry_out(timed.command, Source::Scene, {}, context);
}

void Sandbox::perform(const Order& order) {
    const Complaint context{.person = order.person};
    if (!prepare_materials(order.command, context)) return;
    if (order.person >= world_.people.size()) world_.people.resize(order.person + 1);
    ActionRecorder recorder(order, world_);
    carry_out(order.command, Source::Person, {order.person, recorder.action()}, context);
    recorder.finish();
    start_scene_script();
}

bool Sandbox::attempt(const Order& order) {
    // Fetching cells from a GPU backend counts as an edit, so that is done first.
    refresh(reach_of(order.command, world_.grid.bounds()));
    const auto state = [&] {
        return std::tuple(edit_mark_of(world_), world_.materials, next_draw_, bodies_.has_physics());
    };
    const auto before = state();
    const std::uint64_t commands_before = commands_this_tick_;
    perform(order);
    if (state() != before) return true;
    commands_this_tick_ = commands_before;
    return false;
}

void Sandbox::complain(Complaint complaint) {
    constexpr std::size_t most_kept = 10;
    if (complaint.cause.empty()) return;
    // Any other kind ends a headless run, so remarks must not crowd it out.
    if (complaints_.size() < most_kept)
        complaints_.push_back(std::move(complaint));
    else if (complaint.kind != Complaint::Kind::Remark)
        complaints_.back() = std::move(complaint);
}

void Sandbox::apply_due_draws() {
    const std::vector<TimedCommand>& draws = scene_->draws;
    while (next_draw_ < draws.size() && draws[next_draw_].tick <= world_.tick) draw(draws[next_draw_++]);

    std::vector<TimedCommand> later;
    for (TimedCommand& timed : std::exchange(script_draws_, {}))
        timed.tick > world_.tick ? later.push_back(std::move(timed)) : draw(timed);
    if (later.empty()) return;
    // Snapshots share the scene, so the draws for later ticks go into a new one.
    Scene scene{.title = scene_->title, .description = scene_->description, .backdrop = scene_->backdrop};
    append(scene.draws, draws_ahead());
    append(scene.draws, later);
    scene_ = in_order_of_time(std::move(scene));
    next_draw_ = 0;
}

void Sandbox::run_material_scripts() {
    const std::size_t stopped_before = world_.stopped_scripts.size();
    for (const Rect area : simulation_.run_scripts()) bodies_.note_drawing(area);
    for (const auto& [material, error] : std::span(world_.stopped_scripts).subspan(stopped_before))
        complain_of(error, world_.materials->catalogue()->find(material)->script, material);
}

/// A script starts as soon as it is given, so that its first tick finds what its start has drawn.
void Sandbox::start_scene_script() {
    if (const SceneScript& script = world_.challenge.script;
        script.code.empty() || script.started_at || backend_ != nullptr)
        return;
    call_scene_script();
    apply_due_draws();
}

void Sandbox::call_scene_script() {
    const SceneScript& script = world_.challenge.script;
    if (!script.is_running()) return;
    script_draws_ = run_scene_script(world_, draws_ahead());
    if (script.error) complain_of(*script.error, script.code, "");
}

void Sandbox::complain_of(const ScriptError& error, const Script& script, const std::string& material) {
    complain({describe(error, material), place_of(error, script), Complaint::Kind::ScriptError});
}

void Sandbox::make_room_for(std::vector<std::string> names) {
    const MaterialTable& table = *world_.materials;
    if (std::ranges::all_of(names, [&](const std::string& name) { return table.find(name).has_value(); }))
        return;
    for (const std::string& name : names) table.catalogue()->require(name, {"a missing material"});
    renumber(SharedCatalogue(table.catalogue()), std::move(names), {});
}

void Sandbox::renumber(const SharedCatalogue& catalogue, std::vector<std::string> names,
                       const Renaming& renaming) {
    edit(world_.grid.bounds(), [&] {
        append(names, materials_in(world_));
        std::ranges::replace(names, renaming.from, renaming.to);
        auto table = MaterialTable::of(catalogue, names);
        bodies_.drop_physics();
        world_.adopt(std::move(table), renaming);
    });
}

Snapshot Sandbox::snapshot(ImageMaker& images) const {
    Snapshot snapshot{images.take(world_), scene_, next_draw_, commands_this_tick_};
    snapshot.world.state.contacts = bodies_.contacts();
    return snapshot;
}

}  // namespace scree
