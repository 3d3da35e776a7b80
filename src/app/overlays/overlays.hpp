#pragma once

#include "app/overlays/throttle.hpp"
#include "app/panels/panels.hpp"
#include "app/storage/opener.hpp"
#include "app/widgets/image.hpp"

// The overlays, which are drawn over the world and take no space from it.
namespace scree {

void draw_notices(const Gui& gui, const Notices& notices, const UiState& ui, const FreeArea& space);
void draw_resume_offer(Gui& gui, Opener& opener, UiState& ui, const FreeArea& space);
/// Draws the status line over the world, for the touch layout.
void draw_readout(const Gui& gui, const std::string& status, const FreeArea& space);

/// Draws the marks for editing joints, and the open doors.
void draw_joint_marks(const Gui& gui, const Camera& camera, const World& world, const Selection& selection);
/// Draws the joints of a clip whose top left corner is at a cell.
void draw_joints(const Gui& gui, const Camera& camera, const Clip& clip, Point corner);
void draw_challenge_areas(const Gui& gui, const Camera& camera, std::span<const Goal> goals,
                          std::span<const Rect> locked);
/// A sign fades while the pointer is near it, so that it never hides the player's work.
void draw_signs(Gui& gui, const Camera& camera, std::span<const Sign> signs, std::optional<Point> hovered,
                const Selection& selection);
void draw_guides(const Gui& gui, const Camera& camera, const Guides& guides, Point world_size);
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

/// The overlay of beginner's hints. Each hint fades once the player has done what it says.
class HintOverlay {
public:
    explicit HintOverlay(const Hints& hints) : hints_(hints) {}

    /// Returns whether any hint is fading.
    bool draw(Gui& gui, const FreeArea& space);

private:
    const Hints& hints_;

    std::optional<std::array<float, hint_names.size()>> opacities_;
};

/// A small picture of the whole world, in which a click moves the camera.
class Minimap {
public:
    Minimap(const Game& game, const TickRunner& ticks, Camera& camera)
        : game_(game), camera_(camera), throttle_(game, ticks) {}

    /// Draws nothing while the whole world is in view.
    void draw(Gui& gui, const FreeArea& space);

private:
    const Game& game_;
    Camera& camera_;

    Throttle throttle_;
    std::optional<Image> image_;
};

ImU32 color_of_person(PersonId person);
/// Draws the other people's cursors, and a guest's strokes that the host has yet to confirm.
void draw_room(const Gui& gui, const Camera& camera, const Game& game);

}  // namespace scree
