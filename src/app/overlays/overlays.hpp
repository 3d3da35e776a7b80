#pragma once

#include "app/panels/panels.hpp"
#include "app/session/tick_runner.hpp"
#include "app/storage/opener.hpp"

// The overlays, which are drawn over the world and take no space from it.
namespace scree {

void draw_notices(const Gui& gui, const Notices& notices, const UiState& ui, const FreeArea& space);
void draw_resume_offer(Gui& gui, Opener& opener, UiState& ui, const FreeArea& space);

void draw_joints(const Gui& gui, const Camera& camera, const World& world, const Selection& selection);
void draw_challenge_areas(const Gui& gui, const Camera& camera, const Challenge& challenge);
void draw_progress(Gui& gui, const Challenge& challenge, UiState& ui, const FreeArea& space);
void draw_vitals(const Gui& gui, const std::optional<Vitals>& vitals, const FreeArea& space);
void draw_grounding(const Gui& gui, const Camera& camera, const Bodies& bodies, const FreeArea& space);

/// The overlay that shows the awake chunks by checkerboard pass, their dirty rects, and the time that each
/// phase takes.
class DebugOverlay {
public:
    DebugOverlay(const Game& game, const Camera& camera, const ViewOptions& view)
        : game_(game), camera_(camera), view_(view) {}

    void draw(const Gui& gui, const FreeArea& space, int chunks_uploaded);

private:
    void mark_events(const Gui& gui);

    const Game& game_;
    const Camera& camera_;
    const ViewOptions& view_;

    Timings at_last_sample_;
    std::int64_t tick_of_last_sample_ = 0;
    Timings per_tick_;
    /// Each event is paired with its tick.
    std::vector<std::pair<std::int64_t, Event>> recent_events_;
};

/// The overlay at the pointer: the brush's outline, or a preview of what the tool is about to do.
class Cursor {
public:
    Cursor(const Game& game, const Editor& editor, const Camera& camera, const AtomLog& atom_log)
        : game_(game), editor_(editor), camera_(camera), atom_log_(atom_log) {}

    void draw(const Gui& gui, std::optional<Point> cell);

private:
    const Game& game_;
    const Editor& editor_;
    const Camera& camera_;
    const AtomLog& atom_log_;

    std::vector<Shape> shapes_;
    std::shared_ptr<const Clip> clip_;
    std::optional<Image> clip_image_;
};

/// The overlay of beginner's hints. Each hint fades once the player has done what it says.
class HintOverlay {
public:
    explicit HintOverlay(const Hints& hints) : hints_(hints) {}

    /// Returns whether any hint is fading.
    bool draw(const Gui& gui, const FreeArea& space);

private:
    const Hints& hints_;

    std::optional<std::array<float, hint_names.size()>> opacities_;
};

/// A small picture of the whole world, in which a click moves the camera.
class Minimap {
public:
    Minimap(const Game& game, const TickRunner& ticks, Camera& camera)
        : game_(game), ticks_(ticks), camera_(camera) {}

    /// Draws nothing while the whole world is in view.
    void draw(Gui& gui, const FreeArea& space);

private:
    void update();

    const Game& game_;
    const TickRunner& ticks_;
    Camera& camera_;

    std::optional<Image> image_;
    std::uint64_t revision_ = 0;
    double drawn_at_ = 0;
};

}  // namespace scree
