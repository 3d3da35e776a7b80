#pragma once

#include <vector>

#include "scree/base/workers.hpp"
#include "scree/sim/access.hpp"

namespace scree {

/// Lets the slopes that grains slid on give way as a whole, where they are steeper than their powder can
/// stand. Sliding alone moves a grain or two a tick, and would leave a tall cliff up for a minute.
void slump_slopes(PowderAccess& world, Workers& workers, std::vector<Point> slides);

}  // namespace scree
