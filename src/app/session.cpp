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

void Session::finish_stroke(bool shift) {
    const bool drops_player = toolbox.tool == Tool::Player && !toolbox.path().empty();
    const bool makes_body = !toolbox.path().empty() && !toolbox.shapes(brush, {}).empty();
    if (makes_body && world().bodies.size() >= Bodies::most_bodies)
        tell("The world has all the bodies that it can hold, so this one stays fixed.");
    brush.release();
    toolbox.release(*sandbox_, brush, shift);
    if (!drops_player) return;
    toolbox.tool = Tool::Paint;
    free_look = false;
    tell("The arrow keys walk, jump and swim. Zoom in with Ctrl+wheel and the camera follows; L frees it.");
}

void Session::cancel() {
    if (toolbox.path().empty()) toolbox.tool = Tool::Paint;
    toolbox.cancel(*sandbox_);
    brush.release();
    show_help = false;
    notice = {};
}

Point Session::arrows() const {
    Point direction;
    for (std::size_t arrow = 0; arrow < arrows_held_.size(); ++arrow)
        if (arrows_held_[arrow]) direction = direction + four_neighbors[arrow];
    return direction;
}

void Session::steer() {
    const Point direction = free_look ? here : arrows();
    if (direction != world().steering) sandbox_->perform(Steer{direction});
}

void Session::hold_arrow(std::size_t arrow, bool down) {
    arrows_held_.at(arrow) = down;
    steer();
}

void Session::toggle_free_look() {
    free_look = !free_look;
    steer();
    tell(free_look ? "Free look: the arrow keys move the camera." : "The camera follows the player.");
}

bool Session::move_camera() {
    const Body* player = world().player();
    if (player != nullptr && !free_look) return camera.follow(player->motion.position);
    constexpr float pixels_a_frame = 12;
    if (arrows() != here) camera.pan(to_vec(arrows()) * -pixels_a_frame);
    return arrows() != here;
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
