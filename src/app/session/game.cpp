#include "app/session/game.hpp"

#include "scree/files/materials/material_merge.hpp"
#include "scree/game/rules.hpp"
#include "scree/world/census.hpp"

namespace scree {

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
    outputs_.observe(timeline_.sandbox());
}

void Game::open(Opening opening) {
    if (auto* scene = std::get_if<Scene>(&opening)) scene->schedule = schedule;
    playback_ = start(opening, timeline_, materials_, sources_.files());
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
    timeline_.undo();
}

void Game::redo() {
    if (timeline_.can_redo()) take_over();
    timeline_.redo();
}

void Game::travel(std::int64_t tick) {
    playback_.reset();
    paused = true;
    timeline_.travel(tick);
}

void Game::rewind(int ticks) {
    playback_.reset();
    timeline_.rewind(ticks);
}

void Game::tick() {
    if (playback_ && playback_->is_over()) playback_.reset();
    playback_ ? playback_->advance(timeline_) : timeline_.tick();
    if (playback_ && playback_->is_over()) paused = true;
    pass_on_complaints();
    outputs_.observe(timeline_.sandbox());
}

void Game::pass_on_complaints() {
    for (const std::string& complaint : sources_.take_complaints()) notices_.complain(complaint);
    const auto complaints = timeline_.sandbox().complaints();
    const std::pair now(timeline_.generation(), complaints.size());
    if (std::exchange(complaints_passed_on_, now) != now && !complaints.empty())
        notices_.complain(complaints.back());
}

void Game::adopt(MaterialLibrary library, const Renaming& renaming) {
    std::vector<std::string> needed = materials_in(world());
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
