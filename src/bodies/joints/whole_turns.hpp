#pragma once

#include "scree/world/body_state.hpp"

namespace scree {

/// Takes the whole turns out of the angle of each awake body, and adjusts the joints so that none notices. An
/// angle is a float, so one that grew without bound would become too coarse to register a tick's rotation.
/// Box2D holds copies of the angles, so call this only just before its world is built.
void drop_whole_turns(BodyState& rigid);

}  // namespace scree
