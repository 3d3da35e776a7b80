// The open world and its history. game_materials.cpp has the changes to its materials.
#include "app/session/game.hpp"

#include <fmt/format.h>

#include "scree/game/challenge_rules.hpp"

namespace scree {

namespace {

/// These would pile up unseen, and all go off on coming back.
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

Game::Game(Launch launch, Workers& workers, Outputs& outputs, Keeper& keeper, Notices& notices)
    : paused(launch.paused),
      schedule(launch.schedule.value_or(Schedule::Checkerboard)),
      outputs_(outputs),
      keeper_(keeper),
      notices_(notices),
      course_(workers, Memory{.records = !outputs.paths().recording.empty()}),
      opened_(std::move(launch.opening)),
      materials_(std::move(launch.materials)),
      sources_(std::move(launch.sources)) {
    if (auto* scene = std::get_if<Scene>(&opened_)) scene->schedule = schedule;
    course_->playback = start(opened_, timeline(), materials_, sources_.files());
    timeline().number_opened_world();
    begin_world(launch.file, timeline().sandbox().scene().title);
    pass_on_complaints();
    if (!playback()) choose_engine(launch.gpu);
    outputs_.observe(timeline());
}

void Game::choose_engine(std::optional<gpu::Schedule> wanted) {
    timeline().hand_to(nullptr);
    gpu_.reset();
    if (!wanted) return;
    course_->playback.reset();
    gpu_ = std::make_unique<gpu::Engine>(*wanted);
    timeline().hand_to(gpu_.get());
    check_engine();
    if (gpu_) notices_.tell(std::string(gpu::what_stands_still));
}

void Game::check_engine() {
    if (!gpu_ || gpu_->failure().empty()) return;
    notices_.complain("The GPU engine cannot run: " + gpu_->failure() + ". The world goes on on the CPU.");
    choose_engine({});
}

/// Whatever works a world out again from its steps needs the engine that took them.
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
    if (auto* scene = std::get_if<Scene>(&opening)) scene->schedule = schedule;
    keeper_.keep(timeline());
    on_cpu([&] { course_->playback = start(opening, timeline(), materials_, sources_.files()); });
    timeline().number_opened_world();
    begin_world(file, timeline().sandbox().scene().title);
    pass_on_complaints();
    opened_ = std::move(opening);
}

void Game::reset() {
    open(opened_);
}

void Game::clear() {
    if (!allows(Clear{})) return;
    keeper_.keep(timeline());
    begin_action();
    if (!timeline().act(Clear{})) return;
    course_->playback.reset();
    timeline().number_cleared_world();
    begin_world({}, "");
}

void Game::begin_world(const std::filesystem::path& file, const std::string& title) {
    worlds_[timeline().world_number()] = keeper_.identity_for(file, title);
    follow_world();
}

/// To be called before a move in history, with the number of the world that it leads into. Going back to
/// another world leads through the start of this one, and must not leave this one blank in the library.
void Game::prepare_move_to(int number) {
    if (number == timeline().world_number()) {
        if (!before_moves_) before_moves_ = timeline().save();
    } else if (before_moves_ && number < timeline().world_number()) {
        keeper_.keep_as(*before_moves_);
    } else {
        keeper_.keep(timeline());
    }
}

/// Tells the keeper which world is open, after an opening or a move in history.
void Game::follow_world() {
    const std::shared_ptr<WorldIdentity>& identity = worlds_.at(timeline().world_number());
    if (identity.get() == &keeper_.world()) return;
    before_moves_.reset();
    keeper_.switch_to(identity, timeline());
}

void Game::take_over() {
    course_->playback.reset();
    before_moves_.reset();
    keeper_.touch();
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
    if (!cause.empty()) notices_.tell(cause);
    return cause.empty();
}

bool Game::act(Command command) {
    begin_action();
    return go_on(std::move(command));
}

bool Game::go_on(Command command) {
    const bool has_changed = allows(command) && timeline().act(std::move(command));
    if (has_changed) take_over();
    pass_on_complaints();
    return has_changed;
}

void Game::steer(Command command) {
    if (!allows(command)) return;
    // Only a pressed key counts as playing. The game sends releases by itself, as after a rewind.
    if (const auto* keys = std::get_if<Steering>(&command); keys != nullptr && *keys != Steering{})
        keeper_.touch();
    timeline().perform(std::move(command));
}

void Game::undo() {
    if (timeline().can_undo())
        step_through(timeline().action_to_undo(), &Timeline::undo, timeline().world_number_to_undo());
}

void Game::redo() {
    if (timeline().can_redo())
        step_through(timeline().action_to_redo(), &Timeline::redo, timeline().world_number_to_redo());
}

void Game::step_through(int action, void (Timeline::*step)(), int world_number) {
    course_->playback.reset();
    if (world_number == timeline().world_number()) keeper_.touch();
    prepare_move_to(world_number);
    on_cpu([&] { (timeline().*step)(); });
    follow_world();
    if (side_effects_.contains(action)) swap_materials(side_effects_.at(action));
}

bool Game::can_travel() {
    if (gpu_) notices_.tell("The GPU engine has no rewind. Ctrl+Z undoes, and F8 goes back to the CPU.");
    return !gpu_;
}

void Game::travel(std::int64_t tick) {
    if (!can_travel()) return;
    course_->playback.reset();
    paused = true;
    prepare_move_to(timeline().world_number_at(tick));
    timeline().travel(tick);
    follow_world();
}

/// The GPU engine needs this thread's context, and a page may not wait for a thread.
void Game::move_time(const Meanwhile& meanwhile, const Guarded<Course>::Task& task) {
    constexpr std::chrono::milliseconds frame{16};
    if (!meanwhile.serve || gpu_ || platform::is_browser()) return course_.run(task);
    view_snapshot_.emplace(timeline(), meanwhile.selected_body);
    course_.run(task, frame, meanwhile.serve);
}

void Game::rewind(int ticks, const Meanwhile& meanwhile) {
    if (!can_travel()) return;
    course_->playback.reset();
    prepare_move_to(timeline().world_number_at(world().tick - ticks));
    move_time(meanwhile,
              {[ticks](Course& course) { course.timeline.rewind(ticks); }, [this] { follow_world(); }});
}

void Game::tick(const Meanwhile& meanwhile, const std::function<void()>& then) {
    if (playback() && playback()->is_over()) course_->playback.reset();
    const auto advance = [](Course& course) {
        course.playback ? course.playback->advance(course.timeline) : course.timeline.tick();
    };
    const auto take_note = [this, then] {
        if (playback() && playback()->is_over()) paused = true;
        check_engine();
        pass_on_complaints();
        outputs_.observe(timeline());
        then();
    };
    move_time(timeline().sandbox().at_rest() ? Meanwhile{} : meanwhile, {advance, take_note});
}

void Game::pass_on_complaints() {
    for (const std::string& complaint : sources_.take_complaints()) notices_.complain(complaint);
    for (Complaint& complaint : timeline().take_complaints()) {
        if (complaint.line > 0) {
            notices_.complain(fmt::format("Line {} of the scene: {}", complaint.line, complaint.cause));
            continue;
        }
        complaint.cause.front() = static_cast<char>(std::toupper(complaint.cause.front()));
        complaint.is_refusal ? notices_.complain(complaint.cause) : notices_.tell(complaint.cause);
    }
}

}  // namespace scree
