#pragma once

#include "scree/bodies/access.hpp"

namespace scree {

/// Returns the force and torque with which the light gas or hot air inside a balloon lifts it. Other bodies are
/// too heavy to feel it.
Twist buoyancy_in_air(const BodyAccess& world, const Body& body);

}  // namespace scree
