#include "app/session/game.hpp"

#include "scree/files/materials/material_merge.hpp"
#include "scree/game/referee.hpp"
#include "scree/world/census.hpp"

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

Game::Game(Launch launch, Workers& workers, Outputs& outputs, Notices& notices)
    : paused(launch.paused),
      schedule(launch.schedule.value_or(Schedule::Checkerboard)),
      outputs_(outputs),
      notices_(notices),
      course_(workers, Memory{.records = !outputs.paths().recording.empty()}),
      opened_(std::move(launch.opening)),
      materials_(std::move(launch.materials)),
      sources_(std::move(launch.sources)) {
    if (auto* scene = std::get_if<Scene>(&opened_)) scene->schedule = schedule;
    course_->playback = start(opened_, timeline(), materials_, sources_.files());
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

void Game::open(Opening opening) {
    if (auto* scene = std::get_if<Scene>(&opening)) scene->schedule = schedule;
    on_cpu([&] { course_->playback = start(opening, timeline(), materials_, sources_.files()); });
    pass_on_complaints();
    opened_ = std::move(opening);
    is_edited_ = false;
}

void Game::reset() {
    open(opened_);
}

void Game::take_over() {
    course_->playback.reset();
    is_edited_ = true;
}

void Game::begin_action() {
    take_over();
    timeline().mark();
}

bool Game::allows(const Command& command) {
    std::string cause = refusal(command, world());
    if (gpu_ && needs_cpu(command)) cause = "That needs the CPU engine. F8 goes back to it.";
    std::ranges::replace(cause, '_', ' ');
    if (!cause.empty()) notices_.tell(cause);
    return cause.empty();
}

bool Game::act(Command command) {
    if (!allows(command)) return false;
    begin_action();
    timeline().perform(std::move(command));
    pass_on_complaints();
    return true;
}

bool Game::go_on(Command command) {
    if (!allows(command)) return false;
    timeline().perform(std::move(command));
    pass_on_complaints();
    return true;
}

void Game::undo() {
    if (timeline().can_undo()) take_over();
    on_cpu([&] { timeline().undo(); });
}

void Game::redo() {
    if (timeline().can_redo()) take_over();
    on_cpu([&] { timeline().redo(); });
}

bool Game::can_travel() {
    if (gpu_) notices_.tell("The GPU engine has no rewind. Ctrl+Z undoes, and F8 goes back to the CPU.");
    return !gpu_;
}

void Game::travel(std::int64_t tick) {
    if (!can_travel()) return;
    course_->playback.reset();
    paused = true;
    timeline().travel(tick);
}

/// The GPU engine needs this thread's context, and a page may not wait for a thread.
void Game::move_time(const Meanwhile& meanwhile, const Guarded<Course>::Task& task) {
    constexpr std::chrono::milliseconds frame{16};
    if (!meanwhile.serve || gpu_ || platform::is_browser()) return course_.run(task);
    glance_.emplace(timeline(), meanwhile.selected_body);
    course_.run(task, frame, meanwhile.serve);
}

void Game::rewind(int ticks, const Meanwhile& meanwhile) {
    if (!can_travel()) return;
    course_->playback.reset();
    move_time(meanwhile, {[ticks](Course& course) { course.timeline.rewind(ticks); }});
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
    const auto complaints = timeline().sandbox().complaints();
    const std::pair now(timeline().generation(), complaints.size());
    if (std::exchange(complaints_passed_on_, now) != now && !complaints.empty())
        notices_.complain(complaints.back());
}

void Game::adopt(MaterialLibrary library, const Renaming& renaming) {
    std::vector<std::string> needed = materials_in(world_at(world().grid.bounds()));
    append(needed, materials_named(timeline().sandbox().script_ahead()));
    std::erase(needed, renaming.from);
    const auto for_scenes = std::make_shared<const Catalogue>(library);
    const auto for_world = std::make_shared<const Catalogue>(
        with_missing(std::move(library), *world().materials->catalogue(), needed));
    course_->playback.reset();
    timeline().mark();
    timeline().adopt(for_world, renaming);
    materials_ = for_scenes;
}

bool Game::reload_materials() {
    if (!sources_.has_changed()) return false;
    adopt(sources_.read()->library());
    pass_on_complaints();
    return true;
}

}  // namespace scree
