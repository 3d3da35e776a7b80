#pragma once

#include "app/gui.hpp"
#include "app/session.hpp"

namespace scree {

/// The part of the window that the panels along its edges have left, in ImGui's units.
struct Room {
    Vec2 first;
    Vec2 last;
};

// Each of these takes its space out of the room.
void draw_status_bar(Gui& gui, Session& session, Room& room, std::optional<Point> hovered);
void draw_palette(Gui& gui, Session& session, Room& room);

// These lie over the world.
void draw_help(Gui& gui, Session& session, const Room& room);
void draw_notice(const Gui& gui, const Session& session, const Room& room);
void draw_cursor(const Gui& gui, const Session& session, Point cell);
void draw_joints(const Gui& gui, const Session& session);
void draw_grounding(const Gui& gui, Session& session, const Room& room);

/// Chunks by checkerboard pass, their dirty rects, and the time that each phase takes.
class DebugOverlay {
public:
    void draw(const Gui& gui, Session& session, const Room& room, int chunks_uploaded);

private:
    Timings at_last_sample_;
    std::int64_t tick_of_last_sample_ = 0;
    Timings per_tick_;
};

}  // namespace scree
