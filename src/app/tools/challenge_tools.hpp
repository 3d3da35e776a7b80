#pragma once

#include "app/tools/tools.hpp"

// The tools that make a challenge. Each adds to the world's draft of one.
namespace scree {

void add_goal(Session& session, const Gesture& drag);
void add_lock(Session& session, const Gesture& drag);
void add_sign(Session& session, const Gesture& drag);

}  // namespace scree
