// A session's time and input. session_files.cpp has what it opens and keeps.
#include "app/session/session.hpp"

namespace scree {

const Material& Session::material_at(Point cell) const {
    const Grid& grid = world().grid;
    return materials()[grid.bounds().contains(cell) ? grid.material(cell) : empty_id];
}

void Session::step_frame(const std::function<bool()>& is_late, const std::function<void()>& handle_input) {
    fresh_events.clear();
    if (steps_rewinding_) {
        // The longer it is held, the faster it goes.
        constexpr int steps_to_speed_up = 120;
        constexpr int fastest = 6;
        return game.rewind(std::min(fastest, 1 + ++*steps_rewinding_ / steps_to_speed_up),
                           {handle_input, selection.body});
    }
    ticks_due_ += Game::speeds.at(game.speed);
    for (bool first = true; ticks_due_ >= 1; ticks_due_ -= 1, first = false)
        if (!game.paused && (first || !is_late())) tick(handle_input);
}

void Session::tick(const std::function<void()>& handle_input) {
    const bool had_departed = game.playback() && game.playback()->departure();
    // After travelling in time, the world may think that a key or a button is still held.
    const Point direction = is_steering() ? arrows() : here;
    const Steering steering = is_shift_held_ ? Steering{.shifted = direction} : Steering{direction};
    if (!game.playback() && steering != world().steering) game.steer(steering);
    if (!game.playback() && is_spraying_ && world().player() != nullptr) {
        ensure_valid_material();
        continue_action(Spray{brush.material});
    }
    if (!game.playback() && world().grip && toolbox.active_tool() != ToolId::Grab) game.steer(LetGo{});
    toolbox.hold(*this);
    game.tick({handle_input, selection.body}, [this, had_departed] {
        selection.refresh(world());
        append(fresh_events, world().events);
        note_win();
        if (const auto departure =
                game.playback() && !had_departed ? game.playback()->departure() : std::nullopt)
            notices.show_error("Playback: " + departure_message(*departure));
    });
}

void Session::note_win() {
    const std::string& title = world().challenge.title;
    const bool wins = std::ranges::count(world().events, Event::Kind::Win, &Event::kind) > 0;
    if (!wins || game.playback() || title.empty() || has_won(title)) return;
    settings.won.push_back(title);
    storage.store_settings(settings);
}

void Session::hold_spray(bool down) {
    if (down && world().player() != nullptr) game.begin_action();
    is_spraying_ = down;
}

void Session::carry_or_throw() {
    if (world().player() != nullptr) game.act(Carry{});
}

void Session::delete_selected() {
    if (selection.joint != 0) game.act(Unjoin{selection.joint});
    if (selection.body != 0) game.act(Remove{selection.body});
    selection = {};
}

bool Session::is_steering() const {
    const auto has_keys = [](const Joint& joint) { return joint.settings.keys != Keys::None; };
    return !free_look &&
           (shown().vitals || shown().player() != nullptr || std::ranges::any_of(shown().joints, has_keys));
}

void Session::step() {
    game.paused = true;
    tick();
}

void Session::hold_rewind(bool down) {
    if (down == is_rewinding()) return;
    steps_rewinding_ = down ? std::optional(0) : std::nullopt;
    if (!down) return;
    toolbox.cancel_drag();
    game.rewind(1);
    use_hint(Hint::Rewind);
}

bool Session::is_moving() const {
    if (game.is_busy()) return true;
    const bool is_active = !game.timeline().sandbox().at_rest() || toolbox.active_tool() || game.playback() ||
                           arrows() != here || is_spraying_;
    return is_rewinding() || (!game.paused && is_active);
}

void Session::choose_material(const std::string& name) {
    if (catalogue().find(name) == nullptr) return;
    brush.material = name;
    if (!uses(toolbox.chosen, Setting::Material)) toolbox.chosen = ToolId::Paint;
    use_hint(Hint::Material);
}

void Session::pick_material(Point cell) {
    if (material_at(cell).behavior == Behavior::Empty) return;
    const Atom atom = world().grid.get(cell);
    if (atom.is_painted() || toolbox.chosen == ToolId::Tint) brush.color = color_of(atom, material_at(cell));
    brush.is_colored = atom.is_painted();
    if (toolbox.chosen != ToolId::Tint) choose_material(material_at(cell).name);
}

void Session::note_use_of_material() {
    std::vector<std::string>& recent = settings.recent;
    std::erase(recent, brush.material);
    recent.insert(recent.begin(), brush.material);
    recent.resize(std::min(recent.size(), Settings::most_favorites));
}

void Session::ensure_valid_material() {
    if (const Challenge& challenge = shown().challenge; challenge.binds_player() && challenge.budget)
        if (const auto& allowed = challenge.budget->materials;
            !allowed.empty() && find_allowance(allowed, brush.material) == nullptr)
            brush.material = allowed.front().name;
    if (catalogue().find(brush.material) == nullptr)
        brush.material =
            catalogue().materials().empty() ? empty_material().name : catalogue().materials().front().name;
}

void Session::start_pasting() {
    if (clipboard.clip())
        toolbox.chosen = ToolId::Paste;
    else
        notices.show_info("Nothing has been copied. Select with S, and copy with Ctrl+C.");
}

bool Session::has_used(Hint hint) const {
    return std::ranges::count(settings.used_hints, hint_names[static_cast<std::size_t>(hint)]) > 0;
}

void Session::use_hint(Hint hint) {
    if (!has_used(hint)) settings.used_hints.emplace_back(hint_names[static_cast<std::size_t>(hint)]);
}

void Session::cancel() {
    if (toolbox.active_tool()) return toolbox.cancel_drag();
    if (std::exchange(dialog, Dialog::None) != Dialog::None) return;
    toolbox.chosen = ToolId::Paint;
    clipboard.selection = {};
    selection = {};
    offer.reset();
    notices.clear();
}

Point Session::arrows() const {
    Point direction;
    for (std::size_t arrow = 0; arrow < arrows_held_.size(); ++arrow)
        if (arrows_held_[arrow]) direction = direction + four_neighbors[arrow];
    return direction;
}

void Session::toggle_free_look() {
    free_look = !free_look;
    notices.show_info(free_look ? "Free look: the arrow keys move the camera."
                                : "The arrow keys steer the player and the machines.");
}

bool Session::move_camera() {
    const Body* player = shown().player();
    if (player != nullptr && !free_look) return camera.follow(player->motion.position);
    if (is_steering()) return false;
    constexpr float pixels_a_frame = 12;
    if (arrows() != here) camera.pan(to_vec(arrows()) * -pixels_a_frame);
    return arrows() != here;
}

}  // namespace scree
