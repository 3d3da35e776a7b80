#pragma once

#include "app/panels/panels.hpp"

namespace scree {

/// The settings of the joint or the body that is selected, on a card over the world.
void draw_inspector(Gui& gui, Game& game, Editor& editor, const FreeArea& space);

}  // namespace scree
