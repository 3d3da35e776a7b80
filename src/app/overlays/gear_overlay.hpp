#pragma once

#include "app/overlays/canvas.hpp"
#include "scree/world/body_state.hpp"

namespace scree {

inline constexpr ImU32 gear_color = IM_COL32(225, 185, 95, 255);

/// Draws a gear joint as two cogs that mesh, or as a belt around two pulleys. The belt is crossed if the bodies
/// turn opposite ways and are too far apart for cogs.
void draw_gear(const Canvas& canvas, const BodyState& world, const Joint& gear, bool is_engaged);

}  // namespace scree
