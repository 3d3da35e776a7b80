#pragma once

#include "bodies/physics/units.hpp"
#include "scree/world/body.hpp"

namespace scree {

/// Makes the Box2D body for a body: its shapes, its mass and its motion.
/// One that `walks` stays upright, and has no friction.
b2Body* create_box_body(b2World& box_world, const Body& body, bool walks);

}  // namespace scree
