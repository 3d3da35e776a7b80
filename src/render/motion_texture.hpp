#pragma once

#include "render/context.hpp"

namespace scree {

/// Fills a texture with the velocities of the air and of the liquid in view, which carry smoke, foam and
/// ripples.
void measure_motion(const RenderContext& context, const World& world, gl::Texture& texture);

}  // namespace scree
