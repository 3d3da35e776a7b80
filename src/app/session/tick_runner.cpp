#include "app/session/tick_runner.hpp"

namespace scree {

void TickRunner::step_frame(const std::function<bool()>& is_late, const std::function<void()>& handle_input) {
    events_.clear();
    if (game_.is_guest()) return follow_host(is_late, handle_input);
    if (steps_rewinding_) {
        // Rewinding speeds up the longer that its key is held.
        constexpr int steps_to_speed_up = 120;
        constexpr int fastest = 6;
        return game_.rewind(std::min(fastest, 1 + ++*steps_rewinding_ / steps_to_speed_up),
                            {handle_input, tools_.editor.selection.body});
    }
    ticks_due_ += Game::speeds.at(game_.speed);
    for (bool first = true; ticks_due_ >= 1; ticks_due_ -= 1, first = false)
        if (!game_.paused && (first || !is_late())) tick(handle_input);
}

double TickRunner::seconds_for_ticks() const {
    constexpr int most_frames = 15;
    const int behind = game_.is_guest() ? game_.room()->guest()->ticks_behind() : 0;
    return std::clamp(behind / 2, 1, most_frames) / double{ticks_per_second};
}

/// A guest runs the ticks that the host has sent: one in each step, and more for as long as it is behind.
void TickRunner::follow_host(const std::function<bool()>& is_late, const std::function<void()>& handle_input) {
    // A few ticks are left waiting, so that an uneven line does not show as an uneven world.
    constexpr int ticks_in_hand = 2;
    if (!game_.paused) apply_held_input();
    for (bool first = true; game_.is_guest(); first = false) {
        net::Guest& guest = *game_.room()->guest();
        if (!first && (is_late() || guest.ticks_behind() <= ticks_in_hand)) return;
        guest.follow(game_.timeline());
        if (!guest.take_tick()) return;
        tick(handle_input);
    }
}

void TickRunner::apply_held_input() {
    Editor& editor = tools_.editor;
    // A world that was saved in a room still has the others' hands in it.
    if (game_.room() == nullptr && !game_.playback() && game_.world().people.size() > 1)
        game_.steer(PlayAlone{});
    controls_.send_to_world();
    // A rewind may have restored a grip whose mouse button is no longer held.
    if (!game_.playback() && game_.own_state().grip && editor.toolbox.active_tool() != ToolId::Grab)
        game_.steer(LetGo{});
    editor.toolbox.hold(tools_);
}

void TickRunner::tick(const std::function<void()>& handle_input) {
    const bool had_departed = game_.playback() && game_.playback()->departure();
    if (!game_.is_guest()) apply_held_input();
    game_.tick({handle_input, tools_.editor.selection.body}, [this, had_departed] {
        const World& world = game_.world();
        tools_.editor.selection.refresh(world);
        append(events_, world.events);
        if (!game_.playback()) return wins_.record_if_won(world);
        if (const auto departure = game_.playback()->departure(); departure && !had_departed)
            tools_.notices.show_error("Playback: " + departure_message(*departure));
    });
}

void TickRunner::step() {
    if (game_.is_left_to_host("step")) return;
    game_.paused = true;
    tick();
}

void TickRunner::hold_rewind(bool down) {
    if (down == is_rewinding() || (down && game_.is_left_to_host("rewind"))) return;
    steps_rewinding_ = down ? std::optional(0) : std::nullopt;
    if (!down) return;
    tools_.editor.toolbox.cancel_drag();
    game_.rewind(1);
    tools_.hints.mark_used(Hint::Rewind);
}

bool TickRunner::is_moving() const {
    if (game_.is_busy() || is_behind_host()) return true;
    const bool is_active = !game_.timeline().sandbox().at_rest() || tools_.editor.toolbox.active_tool() ||
                           game_.playback() || controls_.is_active();
    return is_rewinding() || (!game_.paused && is_active);
}

}  // namespace scree
