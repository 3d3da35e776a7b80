#pragma once

#include "bodies/joints/joints.hpp"

namespace scree {

/// Box2D lets bodies sleep only when they are all but still. One that floats bobs for ever between two rows,
/// neither of which balances it exactly; so a group that has stayed in place for long enough sleeps too.
void sleep_slow_islands(const BodyState& rigid, const BoxBodies& boxes);

/// Counts how long a body has stayed in place.
void update_sleep_timer(Body& body);

}  // namespace scree
