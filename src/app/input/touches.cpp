#include "app/input/touches.hpp"

namespace scree {
namespace {

using FingerPhase = FingerChanged::Phase;

// Distances are in pixels of an ordinary display, and times in seconds.

/// How far a finger may move and still tap.
constexpr float tap_slop = 8;
/// A finger on the world starts to draw once it has been down for this long, or has moved this far. The two
/// fingers of a pinch land closer together than that.
constexpr double pinch_wait = 0.3;
constexpr float stroke_distance = 40;
/// A finger that rests for this long asks for a tooltip, and no longer taps.
constexpr double long_press = 0.5;
/// The time in which a gliding list loses all but 1/e of its speed.
constexpr float glide_time = 0.3F;

}  // namespace

void Touches::handle(const FingerChanged& event) {
    if (handle_pad(event)) return;
    if (event.phase == FingerPhase::Down) return land(event);
    if (!fingers_.contains(event.finger)) return;
    event.phase == FingerPhase::Moved ? move(event) : lift(event);
}

bool Touches::handle_pad(const FingerChanged& event) {
    const Control* control = gui_.control_at(event.position);
    const int key = control != nullptr ? control->key : 0;
    if (event.phase == FingerPhase::Down ? key == 0 : !pad_fingers_.contains(event.finger)) return false;
    const bool is_down = is_one_of(event.phase, {FingerPhase::Down, FingerPhase::Moved});
    hold_pad_key(event.finger, is_down ? key : 0);
    if (!is_down) pad_fingers_.erase(event.finger);
    return true;
}

void Touches::hold_pad_key(int finger, int key) {
    const int old = std::exchange(pad_fingers_[finger], key);
    const bool is_still_held =
        std::ranges::any_of(pad_fingers_, [&](const auto& each) { return each.second == old; });
    if (!is_still_held && ui_.pad_keys.erase(old) > 0) send_key_({old, false});
    if (key != 0 && ui_.pad_keys.insert(key).second) send_key_({key, true});
}

void Touches::land(const FingerChanged& event) {
    fingers_[event.finger] = event.position;
    if (is_one_of(state_, {State::Undecided, State::Stroke})) {
        pointer_.abandon();
        pointer_.leave();
        state_ = State::Pinch;
    }
    if (state_ != State::Idle) return;

    first_finger_ = event.finger;
    path_ = {event.position};
    landed_at_ = moved_at_ = event.time;
    scroll_speed_ = 0;
    if (gui_.covers(event.position) || ui_.dialog != Dialog::None) return start_on_panel(event.position);
    // A touch that puts the sheet or the keyboard away does nothing else.
    const bool dismisses =
        std::exchange(ui_.sheet, BottomSheet::Closed) != BottomSheet::Closed || gui_.is_typing();
    gui_.stop_typing();
    state_ = dismisses ? State::Finished : State::Undecided;
    if (!dismisses) pointer_.move({event.position});
}

void Touches::start_on_panel(Vec2 position) {
    const Control* control = gui_.control_at(position);
    state_ = control != nullptr && control->is_held ? State::Dragging : State::Resting;
    gui_.move_pointer(position, Gui::Hover::Silent);
    if (state_ == State::Dragging) gui_.press(Button::Left, true);
}

void Touches::start_stroke() {
    state_ = State::Stroke;
    pointer_.move({path_.front()});
    pointer_.click({Button::Left, true}, false);
    // A finger rolls a little as it taps, which must not make the tap a drag.
    const auto is_far = [&](Vec2 place) { return length(place - path_.front()) > gui_.pixels(tap_slop); };
    for (const Vec2 place : std::ranges::subrange(std::ranges::find_if(path_, is_far), path_.end()))
        pointer_.move({place});
}

void Touches::pinch(int finger, Vec2 position) {
    const auto other = std::ranges::find_if(fingers_, [&](const auto& each) { return each.first != finger; });
    const Vec2 before = fingers_.at(finger);
    if (other == fingers_.end()) return camera_.pan(position - before);
    camera_.pan((position - before) * 0.5F);
    camera_.zoom_at((position + other->second) * 0.5F, std::max(1.0F, length(position - other->second)) /
                                                           std::max(1.0F, length(before - other->second)));
}

void Touches::move(const FingerChanged& event) {
    const Vec2 position = event.position;
    if (state_ == State::Pinch) pinch(event.finger, position);
    const Vec2 step = position - std::exchange(fingers_.at(event.finger), position);
    if (event.finger != first_finger_) return;
    const Vec2 way = position - path_.front();

    if (state_ == State::Stroke) pointer_.move({position});
    if (state_ == State::Undecided) {
        path_.push_back(position);
        pointer_.move({position});
        if (length(way) > gui_.pixels(stroke_distance)) start_stroke();
    }
    if (state_ == State::Resting && length(way) > gui_.pixels(tap_slop)) {
        const Control* control = gui_.control_at(path_.front());
        const bool is_slider = control != nullptr && control->is_dragged &&
                               (std::abs(way.x) > std::abs(way.y) || !control->can_scroll);
        state_ = is_slider ? State::Dragging : State::Scrolling;
        is_slider ? gui_.press(Button::Left, true) : gui_.leave();
    }
    if (state_ == State::Dragging) gui_.move_pointer(position, Gui::Hover::Silent);
    if (state_ == State::Scrolling) {
        constexpr double shortest_step = 0.004;
        gui_.scroll_at(path_.front(), step.y);
        scroll_speed_ =
            (scroll_speed_ + step.y / static_cast<float>(std::max(shortest_step, event.time - moved_at_))) / 2;
    }
    moved_at_ = event.time;
}

void Touches::lift(const FingerChanged& event) {
    constexpr double longest_pause_in_a_fling = 0.1;
    fingers_.erase(event.finger);
    if (event.finger == first_finger_ && state_ != State::Pinch) {
        const bool counts = event.phase == FingerPhase::Up;
        if (state_ == State::Undecided && counts) start_stroke();
        if (state_ == State::Stroke) counts ? pointer_.click({Button::Left, false}, false) : pointer_.abandon();
        const bool taps = state_ == State::Resting && counts && event.time - landed_at_ < long_press;
        if (taps) gui_.press(Button::Left, true);
        if (taps || state_ == State::Dragging) gui_.press(Button::Left, false);
        if (event.time - moved_at_ > longest_pause_in_a_fling) scroll_speed_ = 0;
        gui_.leave();
        pointer_.leave();
        state_ = State::Finished;
    }
    if (fingers_.empty()) state_ = State::Idle;
}

bool Touches::update(double time) {
    const auto elapsed = static_cast<float>(std::clamp(time - std::exchange(updated_at_, time), 0.0, 0.1));
    if (state_ == State::Undecided && time - landed_at_ > pinch_wait) start_stroke();
    if (state_ == State::Resting && time - landed_at_ > long_press)
        gui_.move_pointer(path_.front(), Gui::Hover::Finger);

    constexpr float slowest_glide = 30;
    if (state_ != State::Idle || std::abs(scroll_speed_) <= gui_.pixels(slowest_glide))
        return state_ != State::Idle;
    gui_.scroll_at(path_.front(), scroll_speed_ * elapsed);
    scroll_speed_ *= std::exp(-elapsed / glide_time);
    return true;
}

}  // namespace scree
