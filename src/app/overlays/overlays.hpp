#pragma once

#include "app/panels/panels.hpp"

// What lies over the world.
namespace scree {

void draw_notices(const Gui& gui, const Session& session, const FreeArea& space);
void draw_resume_offer(Gui& gui, Session& session, const FreeArea& space);

void draw_joints(const Gui& gui, const Session& session);
void draw_challenge_areas(const Gui& gui, const Session& session);
void draw_progress(Gui& gui, Session& session, const FreeArea& space);
void draw_vitals(const Gui& gui, const Session& session, const FreeArea& space);
void draw_grounding(const Gui& gui, const Session& session, const FreeArea& space);

/// Chunks by checkerboard pass, their dirty rects, and the time that each phase takes.
class DebugOverlay {
public:
    void draw(const Gui& gui, const Session& session, const FreeArea& space, int chunks_uploaded);

private:
    void mark_events(const Gui& gui, const Session& session);

    Timings at_last_sample_;
    std::int64_t tick_of_last_sample_ = 0;
    Timings per_tick_;
    std::vector<std::pair<std::int64_t, Event>> recent_events_;  ///< each with its tick
};

/// The brush's outline, and what a tool is about to do.
class Cursor {
public:
    void draw(const Gui& gui, const Session& session, std::optional<Point> cell);

private:
    std::vector<Shape> shapes_;
    std::shared_ptr<const Clip> clip_;
    std::optional<Image> clip_image_;
};

/// Each fades once the player has done what it says.
class HintOverlay {
public:
    /// Returns whether any is fading.
    bool draw(const Gui& gui, const Session& session, const FreeArea& space);

private:
    std::optional<std::array<float, hint_names.size()>> opacities_;
};

class Minimap {
public:
    /// Shows only while some of the world is out of view.
    void draw(Gui& gui, Session& session, const FreeArea& space);

private:
    void update(Session& session);

    std::optional<Image> image_;
    std::uint64_t revision_ = 0;
    double drawn_at_ = 0;
};

}  // namespace scree
