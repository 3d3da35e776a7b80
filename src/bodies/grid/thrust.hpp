#pragma once

#include "bodies/grid/surface.hpp"

namespace scree {

/// Changes a body's velocity by one tick of its thrusters. A running thruster keeps its body awake, as a driven
/// joint does.
void apply_thrust(const Matter& matter, Body& body, const BodySurface& surface);

}  // namespace scree
