#pragma once

#include "sim/liquid/mover.hpp"

namespace scree {

/// Moves liquid through the body of a pool, from its highest surface to its lower ones and out of its
/// holes, at the speed that the head gives: √(2gh). The spans must have been linked into basins.
void equalize(Mover& mover, const Pool& pool);

}  // namespace scree
