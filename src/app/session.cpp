#include "app/session.hpp"

#include <iostream>

#include "scree/files/scene_file.hpp"

namespace scree {

Session::Session(Launch launch, Workers& workers, Outputs& outputs)
    : paused(launch.paused),
      workers_(workers),
      outputs_(outputs),
      watcher_(std::move(launch.material_files)),
      sandbox_(std::make_unique<Sandbox>(std::move(launch.scene), std::move(launch.materials), workers)) {
    tell(sandbox_->scene().description);
}

void Session::tick() {
    brush.pour(*sandbox_);
    sandbox_->tick();
    outputs_.observe(*sandbox_);
}

void Session::step() {
    paused = true;
    tick();
}

void Session::open(Scene scene) {
    if (scene.title != sandbox_->scene().title) tell(scene.description);
    sandbox_ = std::make_unique<Sandbox>(std::move(scene), world().materials, workers_);
    ++generation_;
}

void Session::open_file(const std::string& path) {
    try {
        open(read_scene(path, materials()));
    } catch (const InputError& error) {
        complain(error.what());
    }
}

void Session::pick_material(Point cell) {
    if (!world().grid.bounds().contains(cell)) return;
    const MaterialId id = world().grid.material(cell);
    if (id != empty_id) brush.material = materials()[id].name;
}

bool Session::reload_materials() {
    try {
        auto table = watcher_.poll(materials());
        if (!table) return false;
        sandbox_->adopt(std::move(table));
        tell("Materials reloaded.");
    } catch (const InputError& error) {
        complain(std::string(error.what()) + " The old materials stay.");
    }
    return true;
}

void Session::tell(std::string text) {
    constexpr double seconds_to_read = 7;
    notice = {std::move(text), false, seconds_to_read};
}

void Session::complain(std::string text) {
    constexpr double seconds_to_read = 20;
    std::cerr << "scree: " << text << '\n';
    notice = {std::move(text), true, seconds_to_read};
}

}  // namespace scree
