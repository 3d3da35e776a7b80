#pragma once

#include "bodies/physics/units.hpp"
#include "scree/world/body.hpp"

namespace scree {

/// Creates the Box2D body for a `Body`, with its shapes, mass and motion. A body that `walks` stays upright and
/// has no friction.
b2Body* create_box_body(b2World& box_world, const Body& body, bool walks);

}  // namespace scree
