#pragma once

#include <memory>
#include <string>

#include "app/toolbox.hpp"
#include "scree/app/app.hpp"
#include "scree/files/material_watcher.hpp"
#include "scree/render/camera.hpp"

namespace scree {

/// A short message for the player.
struct Notice {
    std::string text;
    bool is_error = false;
    double seconds_left = 0;
};

/// The game as the player has it, apart from any window: what keys and panels act on.
class Session {
public:
    Session(Launch launch, Workers& workers, Outputs& outputs);

    Brush brush;
    Toolbox toolbox;
    Camera camera;
    Notice notice;
    bool paused = false;
    bool show_palette = true;
    bool show_help = false;
    bool show_debug = false;
    bool show_grounding = false;
    bool free_look = false;
    bool quitting = false;

    Sandbox& sandbox() { return *sandbox_; }
    const World& world() const { return sandbox_->world(); }
    const MaterialTable& materials() const { return *world().materials; }
    /// Changes whenever the world is replaced by another.
    int generation() const { return generation_; }

    void tick();
    void step();
    void reset() { open(sandbox_->scene()); }
    void clear() { sandbox_->perform(Clear{}); }
    void open(Scene scene);
    void open_file(const std::string& path);
    void pick_material(Point cell);
    void finish_stroke(bool shift);
    void cancel();
    /// `arrow` is an index into `four_neighbors`.
    void hold_arrow(std::size_t arrow, bool down);
    void toggle_free_look();
    /// Follows the player, or the arrow keys. To be called once a frame; returns whether the view moved.
    bool move_camera();
    /// Returns whether a material file had changed.
    bool reload_materials();

    void tell(std::string text);
    void complain(std::string text);

private:
    Point arrows() const;
    void steer();

    std::array<bool, 4> arrows_held_{};
    Workers& workers_;
    Outputs& outputs_;
    MaterialWatcher watcher_;
    std::unique_ptr<Sandbox> sandbox_;
    int generation_ = 0;
};

}  // namespace scree
