#pragma once

#include "bodies/physics/units.hpp"
#include "scree/world/body.hpp"

namespace scree {

/// Whether a body is a disc of cells. A disc rolls far better as a circle than as the polygon around it.
bool is_disc(const Body& body);

/// Creates the Box2D body for a `Body`, with its shapes, mass and motion. A body that `walks` stays upright and
/// has no friction.
b2Body* create_box_body(b2World& box_world, const Body& body, bool walks);

}  // namespace scree
