#pragma once

#include "app/panels/panels.hpp"
#include "app/session/tick_runner.hpp"

namespace scree {

/// The bar along the bottom of the window, with the playback buttons, the timeline and the status line.
class TimeBar {
public:
    TimeBar(Game& game, TickRunner& ticks, Hints& hints, ActionRunner& actions)
        : game_(game), ticks_(ticks), hints_(hints), actions_(actions) {}

    void draw(Gui& gui, FreeArea& space, const std::string& status);

private:
    void draw_playback_buttons(const Gui& gui);
    void draw_timeline(const Gui& gui, float width);

    Game& game_;
    TickRunner& ticks_;
    Hints& hints_;
    ActionRunner& actions_;
};

}  // namespace scree
