#pragma once

#include "app/editing/editor.hpp"
#include "app/session/view_options.hpp"
#include "app/widgets/frames.hpp"

// Each panel shrinks `space` by the area that it covers. Panels with state have headers of their own.
namespace scree {

void draw_toolbar(Gui& gui, const Game& game, Editor& editor, UiState& ui, ActionRunner& actions,
                  FreeArea& space);
/// Draws the button of the action Undo or Redo, which is dimmed while it has nothing to do.
void draw_history_button(const Game& game, ActionRunner& actions, std::string_view name);
void draw_legend(Gui& gui, ViewMode mode, FreeArea& space);

// The palette and the bottom sheet are made of these three.
void draw_tool_grid(const Challenge& challenge, Editor& editor, UiState& ui);
void draw_tool_options(Editor& editor, UiState& ui, ActionRunner& actions);
void draw_guide_options(Editor& editor, UiState& ui);

}  // namespace scree
