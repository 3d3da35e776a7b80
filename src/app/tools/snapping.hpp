#pragma once

#include "app/tools/tool_shapes.hpp"

namespace scree {

/// Returns a gesture with its two ends moved to where the guides put them.
Gesture snapped(Gesture drag, Geometry geometry, const ShapeContext& context);

/// Returns the size, or the length and the angle, of a drag as text. It is empty if there is nothing to
/// measure.
std::string measure(const Gesture& drag, Geometry geometry);

}  // namespace scree
