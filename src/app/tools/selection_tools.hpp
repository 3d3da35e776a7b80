#pragma once

#include "app/tools/tools.hpp"

// The tools that select an area or a sign, and move it.
namespace scree::selection_tools {

/// Makes a drag that starts inside the selected area move that area.
void press_area(ToolContext& context, const Gesture& drag);
void select_area(ToolContext& context, const Gesture& drag);
void move_area(ToolContext& context, const Gesture& drag);
void paste(ToolContext& context, const Gesture& drag);

/// Selects the sign at the start of the drag and moves it to the end, or makes a new sign.
void place_sign(ToolContext& context, const Gesture& drag);

}  // namespace scree::selection_tools
