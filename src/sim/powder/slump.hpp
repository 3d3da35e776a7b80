#pragma once

// The powder solver. It traces each slope as a row of heights h, measured upward in cells, and applies
// nonlinear diffusion to the part of the gradient that exceeds the angle of repose a:
//
//     dh/dt = -dq/dx        q = -D (dh/dx - clamp(dh/dx, -tan a, tan a))
//
// The flux q is in grains per tick, and D, in cells² per tick, grows with the height of the heap. The step is
// implicit. docs/solvers/powder.md describes the method.

#include <vector>

#include "scree/base/workers.hpp"
#include "scree/sim/access.hpp"

namespace scree {

/// Lets the slopes at `slides` give way as a whole, wherever they are steeper than their powder's angle of
/// repose. The sliding rule alone moves a grain or two in a tick, and would leave a tall cliff standing for a
/// minute.
void slump_slopes(PowderAccess& world, Workers& workers, std::vector<Point> slides);

}  // namespace scree
