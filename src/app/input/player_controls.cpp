#include "app/input/player_controls.hpp"

namespace scree {

void PlayerControls::hold_spray(bool down) {
    if (down && game_.world().player(game_.person()) != nullptr) game_.begin_action();
    is_spraying_ = down;
}

void PlayerControls::carry_or_throw() {
    if (game_.world().player(game_.person()) != nullptr) game_.act(Carry{});
}

void PlayerControls::toggle_free_look() {
    free_look = !free_look;
    notices_.show_info(free_look ? "Free look: the arrow keys move the camera."
                                 : "The arrow keys steer the player and the machines.");
}

void PlayerControls::send_to_world() {
    if (game_.playback()) return;
    // The keys are compared with the world's, because a rewind may have restored a key that is no longer held.
    const Point direction = is_steering() ? arrows() : here;
    const Steering steering = is_shift_held_ ? Steering{.shifted = direction} : Steering{direction};
    if (steering != game_.own_steering()) game_.steer(steering);
    if (is_spraying_ && game_.world().player(game_.person()) != nullptr) {
        editor_.ensure_valid_material();
        game_.continue_action(Spray{editor_.brush.material});
    }
}

bool PlayerControls::move_camera(Camera& camera) const {
    const Body* player = game_.shown().player(game_.person());
    if (player != nullptr && !free_look) return camera.follow(player->motion.position);
    if (is_steering()) return false;
    constexpr float pixels_a_frame = 12;
    if (arrows() != here) camera.pan(to_vec(arrows()) * -pixels_a_frame);
    return arrows() != here;
}

Point PlayerControls::arrows() const {
    Point direction;
    for (std::size_t arrow = 0; arrow < arrows_held_.size(); ++arrow)
        if (arrows_held_[arrow]) direction = direction + four_neighbors[arrow];
    return direction;
}

bool PlayerControls::is_steering() const {
    const auto has_keys = [](const Joint& joint) { return joint.settings.keys != Keys::None; };
    return !free_look && (game_.own_state().vitals || game_.shown().player(game_.person()) != nullptr ||
                          std::ranges::any_of(game_.shown().joints, has_keys));
}

}  // namespace scree
