#pragma once

#include "app/editing/editor.hpp"
#include "app/panels/widgets.hpp"
#include "app/session/view_options.hpp"

namespace scree {

/// The rectangle of the window that the panels along its edges have left free, in ImGui's units. `first` is its
/// top left corner, and `last` its bottom right.
struct FreeArea {
    Vec2 first;
    Vec2 last;
};

// Each panel shrinks `space` by the area that it covers. Panels with state have headers of their own.

void draw_toolbar(Gui& gui, const Game& game, const ViewOptions& view, ActionRunner& actions, FreeArea& space);
void draw_legend(Gui& gui, ViewMode mode, FreeArea& space);

/// Draws the top of the palette: the tools, and the settings of the chosen one.
void draw_tools(const Gui& gui, const Challenge& challenge, Editor& editor, Requests& requests,
                ActionRunner& actions);

}  // namespace scree
