#pragma once

#include "render/context.hpp"

namespace scree {

/// Returns the velocity of an atom of liquid, whether it falls as a drop or flows with a current.
inline Vec2 velocity_of_liquid(const Atom& atom) {
    return atom.fall >= fall::slowest ? Vec2{0, fall::speed_of(atom.fall)} : atom.extras.current.velocity();
}

/// Fills a texture with the velocities of the air and of the liquid in view, which carry smoke, foam and
/// ripples.
void measure_motion(const RenderContext& context, const World& world, gl::Texture& texture);

}  // namespace scree
