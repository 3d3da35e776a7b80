#pragma once

#include "app/panels/widgets.hpp"

namespace scree {

/// The part of the window that the panels along its edges have left, in ImGui's units.
struct FreeArea {
    Vec2 first;
    Vec2 last;
};

// A panel takes what it covers out of `space`. The larger ones have headers of their own.

void draw_toolbar(Gui& gui, Session& session, FreeArea& space);
void draw_legend(Gui& gui, ViewMode mode, FreeArea& space);

class TimeBar {
public:
    void draw(Gui& gui, Session& session, FreeArea& space, std::optional<Point> hovered);

private:
    std::string status_;
};

/// The top of the palette.
void draw_tools(const Gui& gui, Session& session);

class AtomConsole {
public:
    void draw(Gui& gui, Session& session, FreeArea& space);

private:
    std::string filter_;
};

}  // namespace scree
