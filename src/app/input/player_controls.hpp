#pragma once

#include "app/editing/editor.hpp"
#include "scree/render/camera.hpp"

namespace scree {

/// The keys that drive the player character and the machines: the arrows, Shift, spray and carry. When there is
/// nothing to steer, or in free look, the arrows pan the camera.
class PlayerControls {
public:
    PlayerControls(Game& game, Editor& editor, Notices& notices)
        : game_(game), editor_(editor), notices_(notices) {}

    bool free_look = false;

    /// `arrow` is an index into `four_neighbors`.
    void hold_arrow(std::size_t arrow, bool down) { arrows_held_.at(arrow) = down; }
    void hold_shift(bool down) { is_shift_held_ = down; }
    void hold_spray(bool down);
    void carry_or_throw();
    void toggle_free_look();

    /// Whether a key is held that could wake a world at rest.
    bool is_active() const { return arrows() != here || is_spraying_; }
    /// Sends the held keys to the world as commands. Call it before each tick.
    void send_to_world();
    /// Makes the camera follow the player character or the arrow keys, and returns whether it moved. Call it
    /// once a frame.
    bool move_camera(Camera& camera) const;
    /// Whether the arrow keys drive something in the world, and not the camera.
    bool is_steering() const;

private:
    /// The sum of the directions of the held arrow keys.
    Point arrows() const;

    Game& game_;
    Editor& editor_;
    Notices& notices_;
    std::array<bool, 4> arrows_held_{};
    bool is_shift_held_ = false;
    bool is_spraying_ = false;
};

}  // namespace scree
