#include "app/session/game.hpp"

#include "scree/files/materials/material_merge.hpp"
#include "scree/game/rules.hpp"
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
      timeline_(workers, {.records = !outputs.paths().recording.empty()}),
      opened_(std::move(launch.opening)),
      materials_(std::move(launch.materials)),
      sources_(std::move(launch.sources)) {
    if (auto* scene = std::get_if<Scene>(&opened_)) scene->schedule = schedule;
    playback_ = start(opened_, timeline_, materials_, sources_.files());
    pass_on_complaints();
    if (!playback_) choose_engine(launch.gpu);
    outputs_.observe(timeline_);
}

void Game::choose_engine(std::optional<gpu::Schedule> wanted) {
    timeline_.hand_to(nullptr);
    gpu_.reset();
    if (!wanted) return;
    playback_.reset();
    gpu_ = std::make_unique<gpu::Engine>(*wanted);
    timeline_.hand_to(gpu_.get());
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
    timeline_.hand_to(nullptr);
    const auto hand_back = [&] {
        if (playback_) gpu_.reset();
        timeline_.hand_to(gpu_.get());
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
    on_cpu([&] { playback_ = start(opening, timeline_, materials_, sources_.files()); });
    pass_on_complaints();
    opened_ = std::move(opening);
    is_edited_ = false;
}

void Game::reset() {
    open(opened_);
}

void Game::take_over() {
    playback_.reset();
    is_edited_ = true;
}

void Game::begin_action() {
    take_over();
    timeline_.mark();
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
    timeline_.perform(std::move(command));
    pass_on_complaints();
    return true;
}

bool Game::go_on(Command command) {
    if (!allows(command)) return false;
    timeline_.perform(std::move(command));
    pass_on_complaints();
    return true;
}

void Game::undo() {
    if (timeline_.can_undo()) take_over();
    on_cpu([&] { timeline_.undo(); });
}

void Game::redo() {
    if (timeline_.can_redo()) take_over();
    on_cpu([&] { timeline_.redo(); });
}

bool Game::can_travel() {
    if (gpu_) notices_.tell("The GPU engine has no rewind. Ctrl+Z undoes, and F8 goes back to the CPU.");
    return !gpu_;
}

void Game::travel(std::int64_t tick) {
    if (!can_travel()) return;
    playback_.reset();
    paused = true;
    timeline_.travel(tick);
}

void Game::rewind(int ticks) {
    if (!can_travel()) return;
    playback_.reset();
    timeline_.rewind(ticks);
}

void Game::tick() {
    if (playback_ && playback_->is_over()) playback_.reset();
    playback_ ? playback_->advance(timeline_) : timeline_.tick();
    if (playback_ && playback_->is_over()) paused = true;
    check_engine();
    pass_on_complaints();
    outputs_.observe(timeline_);
}

void Game::pass_on_complaints() {
    for (const std::string& complaint : sources_.take_complaints()) notices_.complain(complaint);
    const auto complaints = timeline_.sandbox().complaints();
    const std::pair now(timeline_.generation(), complaints.size());
    if (std::exchange(complaints_passed_on_, now) != now && !complaints.empty())
        notices_.complain(complaints.back());
}

void Game::adopt(MaterialLibrary library, const Renaming& renaming) {
    std::vector<std::string> needed = materials_in(world_at(world().grid.bounds()));
    append(needed, materials_named(timeline_.sandbox().script_ahead()));
    std::erase(needed, renaming.from);
    const auto for_scenes = std::make_shared<const Catalogue>(library);
    const auto for_world = std::make_shared<const Catalogue>(
        with_missing(std::move(library), *world().materials->catalogue(), needed));
    playback_.reset();
    timeline_.mark();
    timeline_.adopt(for_world, renaming);
    materials_ = for_scenes;
}

bool Game::reload_materials() {
    if (!sources_.has_changed()) return false;
    adopt(sources_.read()->library());
    pass_on_complaints();
    return true;
}

}  // namespace scree
