#pragma once

#include "app/tools/tools.hpp"

// The tools that make a challenge. Each adds an item to the world's challenge, and marks that as a draft.
namespace scree {

void add_goal(ToolContext& context, const Gesture& drag);
void add_lock(ToolContext& context, const Gesture& drag);

}  // namespace scree
