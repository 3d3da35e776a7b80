#pragma once

// A sleep test for bodies that is looser than Box2D's own.

#include "bodies/joints/joints.hpp"

namespace scree {

/// Puts to sleep each group of bodies that has stayed in place for long enough. Box2D lets bodies sleep only
/// when they are almost still, but a floating body bobs for ever between two rows, neither of which balances it
/// exactly.
void sleep_slow_islands(const BodyState& rigid, const BoxBodies& boxes);

/// Counts how long a body has stayed in place.
void update_sleep_timer(Body& body);

}  // namespace scree
