#pragma once

#include "app/editing/editor.hpp"
#include "app/panels/widgets.hpp"
#include "app/session/view_options.hpp"

namespace scree {

/// The part of the window that the panels along its edges have left, in ImGui's units.
struct FreeArea {
    Vec2 first;
    Vec2 last;
};

// A panel takes what it covers out of `space`. The larger ones have headers of their own.

void draw_toolbar(Gui& gui, const Game& game, const ViewOptions& view, ActionRunner& actions, FreeArea& space);
void draw_legend(Gui& gui, ViewMode mode, FreeArea& space);

/// The top of the palette.
void draw_tools(const Gui& gui, const Challenge& challenge, Editor& editor, Requests& requests,
                ActionRunner& actions);

}  // namespace scree
