#include "app/session/game.hpp"

#include "scree/files/materials/material_file.hpp"
#include "scree/game/rules.hpp"

namespace scree {

Game::Game(Launch launch, Workers& workers, Outputs& outputs, Notices& notices)
    : paused(launch.paused),
      schedule(launch.schedule.value_or(Schedule::Checkerboard)),
      outputs_(outputs),
      notices_(notices),
      timeline_(workers, {.records = !outputs.paths().recording.empty()}),
      opened_(std::move(launch.opening)),
      materials_(std::move(launch.materials)),
      watcher_(std::move(launch.material_files)) {
    if (auto* scene = std::get_if<Scene>(&opened_)) scene->schedule = schedule;
    playback_ = start(opened_, timeline_, materials_, watcher_.files());
    outputs_.observe(timeline_.sandbox());
}

void Game::open(Opening opening) {
    if (auto* scene = std::get_if<Scene>(&opening)) scene->schedule = schedule;
    playback_ = start(opening, timeline_, materials_, watcher_.files());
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
    return true;
}

bool Game::go_on(Command command) {
    if (!allows(command)) return false;
    timeline_.perform(std::move(command));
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
    outputs_.observe(timeline_.sandbox());
}

void Game::adopt(const std::shared_ptr<const MaterialTable>& materials) {
    playback_.reset();
    timeline_.mark();
    timeline_.adopt(materials);
    materials_ =
        std::make_shared<const MaterialTable>(with_missing(materials->library(), materials_->library()));
}

bool Game::reload_materials() {
    auto table = watcher_.poll(*world().materials);
    if (table) adopt(table);
    return table != nullptr;
}

}  // namespace scree
