#pragma once

#include "scree/bodies/access.hpp"

namespace scree {

/// What moving air and buoyancy do to a body in one tick.
struct AirLoad {
    Vec2 force;
    float torque = 0;
};

AirLoad feel_air(const BodyAccess& world, const Body& body);

}  // namespace scree
