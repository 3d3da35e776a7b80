#pragma once

#include "scree/bodies/access.hpp"

namespace scree {

/// The force and torque that wind and buoyancy in air put on a body in one tick.
struct AirLoad {
    Vec2 force;
    float torque = 0;
};

AirLoad air_load_on(const BodyAccess& world, const Body& body);

}  // namespace scree
