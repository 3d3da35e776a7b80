#pragma once

#include "app/panels/panels.hpp"
#include "app/session/tick_runner.hpp"

namespace scree {

/// The bar along the bottom of the window, with the playback buttons, the timeline and the status line.
class TimeBar {
public:
    TimeBar(Game& game, TickRunner& ticks, Hints& hints, ActionRunner& actions)
        : game_(game), ticks_(ticks), hints_(hints), actions_(actions) {}

    /// In the touch layout the bar has only the step button, the speed and the timeline.
    void draw(Gui& gui, FreeArea& space, const std::string& status);
    /// Draws the rewind and pause buttons into the current bar.
    void draw_playback_buttons();

private:
    void draw_timeline(Gui& gui, float width);

    Game& game_;
    TickRunner& ticks_;
    Hints& hints_;
    ActionRunner& actions_;
};

}  // namespace scree
