#pragma once

#include "bodies/grid/surface.hpp"
#include "scree/bodies/access.hpp"

namespace scree {

/// Returns the force and torque of the air that flows past a body in one tick: drag, lift and wind.
///
/// The air presses on each panel of the outline that advances into it. With vn and vt the panel's speeds
/// through the air along its normal and along itself, and a its angle of attack, the pressure is
///
///     p = density × (C vn + π |vt| cos⁴ a) × vn
///
/// The first term is drag, by Newton's impact theory. The second acts on thin plates alone. It is the lift of a
/// thin airfoil, 2π a, faded out as the plate stalls. Each force opposes the motion of its panel, so still air
/// can only take energy away.
///
/// `gain` is the velocity that all other forces are expected to add in this tick.
Twist aerodynamic_load(const BodyAccess& world, const Body& body, const BodySurface& surface, Twist gain);

}  // namespace scree
