// The open world and its history. game_materials.cpp and game_scripts.cpp have the changes to its
// materials and its scripts.
#include "app/session/game.hpp"

#include <fmt/format.h>

#include "scree/game/challenge_rules.hpp"

namespace scree {

namespace {

/// Whether only the CPU engine carries out a command. On the GPU engine such commands would queue up unseen,
/// and all take effect on the return to the CPU.
bool needs_cpu(const Command& command) {
    return std::visit(
        []<class Kind>(const Kind&) {
            return std::is_same_v<Kind, Push> || std::is_same_v<Kind, Blast> || std::is_same_v<Kind, Gust> ||
                   std::is_same_v<Kind, Spray> || std::is_same_v<Kind, Carry> || std::is_same_v<Kind, Grab> ||
                   std::is_same_v<Kind, Pull>;
        },
        command);
}

}  // namespace

Game::Game(Launch launch, Workers& workers, Outputs& outputs, Autosaver& autosaver, Notices& notices)
    : paused(launch.paused),
      schedule(launch.schedule.value_or(Schedule::Checkerboard)),
      outputs_(outputs),
      autosaver_(autosaver),
      notices_(notices),
      history_(workers, Memory{.records = !outputs.paths().recording.empty()}),
      opened_(std::move(launch.opening)),
      materials_(std::move(launch.materials)),
      sources_(std::move(launch.sources)) {
    if (auto* scene = std::get_if<Scene>(&opened_)) scene->schedule = schedule;
    history_->playback = start(opened_, timeline(), materials_, sources_.files());
    timeline().number_opened_world();
    begin_world(launch.file, timeline().sandbox().scene().title);
    report_errors();
    collect_printed_lines();
    watch_script_files();
    if (!playback()) choose_engine(launch.gpu);
    outputs_.observe(timeline());
}

const Material& Game::material_at(Point cell) const {
    const Grid& grid = world().grid;
    return (*world().materials)[grid.bounds().contains(cell) ? grid.material(cell) : empty_id];
}

void Game::choose_engine(std::optional<gpu::Schedule> wanted) {
    if (room_ && wanted) return notices_.show_info("A room runs on the CPU engine alone.");
    timeline().hand_to(nullptr);
    gpu_.reset();
    if (!wanted) return;
    history_->playback.reset();
    gpu_ = std::make_unique<gpu::Engine>(*wanted);
    timeline().hand_to(gpu_.get());
    check_engine();
    if (gpu_) notices_.show_info(std::string(gpu::what_stands_still));
}

void Game::check_engine() {
    if (!gpu_ || gpu_->failure().empty()) return;
    notices_.show_error("The GPU engine cannot run: " + gpu_->failure() + ". The world goes on on the CPU.");
    choose_engine({});
}

/// Runs `work` on the CPU engine, and then returns to the GPU engine if that was running. Replaying a world's
/// steps needs the engine that first ran them.
template <class Work>
void Game::on_cpu(Work work) {
    timeline().hand_to(nullptr);
    const auto hand_back = [&] {
        if (playback()) gpu_.reset();
        timeline().hand_to(gpu_.get());
        check_engine();
    };
    try {
        work();
    } catch (...) {
        hand_back();
        throw;
    }
    hand_back();
}

void Game::open(Opening opening, const std::filesystem::path& file) {
    if (is_guest()) throw InputError({"the room"}, "only the host can open a world. Leave the room first.");
    if (room_ && std::holds_alternative<Recording>(opening))
        throw InputError({"the room"}, "a recording cannot be played in a room. Close the room first.");
    if (auto* scene = std::get_if<Scene>(&opening)) scene->schedule = schedule;
    autosaver_.keep(timeline());
    on_cpu([&] { history_->playback = start(opening, timeline(), materials_, sources_.files()); });
    timeline().number_opened_world();
    begin_world(file, timeline().sandbox().scene().title);
    report_errors();
    console.clear();
    notices_.dismiss(script_error_);
    collect_printed_lines();
    opened_ = std::move(opening);
    watch_script_files();
}

void Game::reset() {
    open(opened_);
}

void Game::mark_start() {
    // The script files stay watched, and so the scene stays what a reset opens.
    if (!script_files_.empty()) return;
    opened_ = Save{timeline().save()};
    was_opened_as_challenge_ = world().challenge.can_be_won();
}

void Game::clear() {
    if (is_left_to_host("clear the world") || !allows(Clear{})) return;
    autosaver_.keep(timeline());
    timeline().begin_action();
    if (!timeline().act(Clear{})) return;
    history_->playback.reset();
    timeline().number_cleared_world();
    begin_world({}, "");
}

void Game::begin_world(const std::filesystem::path& file, const std::string& title) {
    worlds_[timeline().world_number()] = autosaver_.identity_for(file, title);
    was_opened_as_challenge_ = world().challenge.can_be_won() && !world().challenge.is_draft;
    sync_autosaver();
}

/// Prepares the autosave for an undo, a redo or a jump in time that leads into the world with this number.
/// Going back to an earlier world passes through the blank start of this one, so this one is saved as it was
/// before the player began to go back.
void Game::prepare_navigation_to(int number) {
    if (number == timeline().world_number()) {
        if (!before_navigation_) before_navigation_ = timeline().save();
    } else if (before_navigation_ && number < timeline().world_number()) {
        autosaver_.keep_as(*before_navigation_);
    } else {
        autosaver_.keep(timeline());
    }
}

/// Tells the autosaver which world is open, after an opening or a move in history.
void Game::sync_autosaver() {
    const std::shared_ptr<WorldIdentity>& identity = worlds_.at(timeline().world_number());
    if (identity.get() == &autosaver_.world()) return;
    before_navigation_.reset();
    autosaver_.switch_to(identity, timeline());
}

void Game::note_player_edit() {
    history_->playback.reset();
    before_navigation_.reset();
    autosaver_.mark_modified();
}

/// Records what the latest action changed outside the timeline, so that undo can take that back too.
void Game::note_side_effect(SideEffect effect) {
    side_effects_[timeline().action_to_undo()] = std::move(effect);
    if (side_effects_.size() > Timeline::most_undo_steps) side_effects_.erase(side_effects_.begin());
}

bool Game::allows(const Command& command) {
    std::string cause = refusal(command, world());
    if (gpu_ && needs_cpu(command)) cause = "That needs the CPU engine. F8 goes back to it.";
    std::ranges::replace(cause, '_', ' ');
    if (!cause.empty()) notices_.show_info(cause);
    return cause.empty();
}

bool Game::act(Command command) {
    begin_action();
    return continue_action(std::move(command));
}

bool Game::continue_action(Command command) {
    const bool has_changed =
        allows(command) && (room_ ? give_order(std::move(command), true) : timeline().act(std::move(command)));
    if (has_changed) note_player_edit();
    report_errors();
    collect_printed_lines();
    return has_changed;
}

void Game::steer(Command command) {
    if (!allows(command)) return;
    // Only a pressed key counts as playing. The game sends releases by itself, as after a rewind.
    if (const auto* keys = std::get_if<Steering>(&command); keys != nullptr && *keys != Steering{})
        autosaver_.mark_modified();
    room_ ? void(give_order(std::move(command), false)) : timeline().perform(std::move(command));
}

void Game::undo() {
    if (room_) return void(continue_action(Undo{}));
    if (timeline().can_undo())
        undo_or_redo(timeline().action_to_undo(), &Timeline::undo, timeline().world_number_to_undo());
}

void Game::redo() {
    if (room_) return notices_.show_info("There is no redo in a room.");
    if (timeline().can_redo())
        undo_or_redo(timeline().action_to_redo(), &Timeline::redo, timeline().world_number_to_redo());
}

void Game::undo_or_redo(int action, void (Timeline::*step)(), int world_number) {
    history_->playback.reset();
    if (world_number == timeline().world_number()) autosaver_.mark_modified();
    prepare_navigation_to(world_number);
    on_cpu([&] { (timeline().*step)(); });
    sync_autosaver();
    if (side_effects_.contains(action)) swap_materials(side_effects_.at(action));
}

bool Game::can_travel() {
    if (gpu_) notices_.show_info("The GPU engine has no rewind. Ctrl+Z undoes, and F8 goes back to the CPU.");
    return !gpu_ && !is_left_to_host("rewind");
}

void Game::travel(std::int64_t tick) {
    if (!can_travel()) return;
    history_->playback.reset();
    paused = true;
    prepare_navigation_to(timeline().world_number_at(tick));
    timeline().travel(tick);
    sync_autosaver();
}

/// Runs a task that moves time, on a second thread where that is possible. It is not on the GPU engine, which
/// needs this thread's OpenGL context, nor in a browser, where a page may not wait for a thread.
void Game::run_time_task(const WhileBusy& while_busy, const Guarded<History>::Task& task) {
    constexpr std::chrono::milliseconds frame{16};
    if (!while_busy.handle_input || gpu_ || platform::is_browser()) return history_.run(task);
    view_snapshot_.emplace(timeline(), while_busy.selected_body);
    history_.run(task, frame, while_busy.handle_input);
}

void Game::rewind(int ticks, const WhileBusy& while_busy) {
    if (!can_travel()) return;
    history_->playback.reset();
    prepare_navigation_to(timeline().world_number_at(world().tick - ticks));
    run_time_task(while_busy, {[ticks](History& history) { history.timeline.rewind(ticks); },
                               [this] { sync_autosaver(); }});
}

void Game::tick(const WhileBusy& while_busy, const std::function<void()>& then) {
    if (playback() && playback()->is_over()) history_->playback.reset();
    const auto advance = [](History& history) {
        history.playback ? history.playback->advance(history.timeline) : history.timeline.tick();
    };
    const auto after_tick = [this, then] {
        if (playback() && playback()->is_over()) paused = true;
        check_engine();
        is_paused_by_error_ = false;
        report_errors();
        collect_printed_lines();
        outputs_.observe(timeline());
        then();
    };
    run_time_task(timeline().sandbox().at_rest() ? WhileBusy{} : while_busy, {advance, after_tick});
}

void Game::collect_printed_lines() {
    for (const PrintedLine& line : timeline().take_printed()) console.add(line);
}

void Game::report_errors() {
    for (const std::string& complaint : sources_.take_complaints()) notices_.show_error(complaint);
    for (Complaint& complaint : timeline().take_complaints()) {
        if (complaint.person && *complaint.person != person()) continue;
        const bool is_of_script = complaint.kind == Complaint::Kind::ScriptError;
        if (complaint.place.line > 0 && !is_of_script) {
            notices_.show_error(fmt::format("Line {} of the scene: {}", complaint.place.line, complaint.cause));
            continue;
        }
        complaint.cause.front() = static_cast<char>(std::toupper(complaint.cause.front()));
        complaint.kind == Complaint::Kind::Remark ? notices_.show_info(complaint.cause)
                                                  : notices_.show_error(complaint.cause);
        if (is_of_script) script_error_ = complaint.cause;
        // A recording goes on as it did for the player who made it.
        if (is_of_script && !playback() && !is_guest() && !std::exchange(paused, true))
            is_paused_by_error_ = true;
    }
}

}  // namespace scree
