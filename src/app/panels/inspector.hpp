#pragma once

#include "app/panels/panels.hpp"

namespace scree {

/// Draws the inspector, which is a card over the world with the settings of the selected joint or body.
void draw_inspector(Gui& gui, Game& game, Editor& editor, const FreeArea& space);

}  // namespace scree
