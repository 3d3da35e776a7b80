#pragma once

#include "files/saves/version1/materials.hpp"
#include "scree/world/world.hpp"

namespace scree::version1 {

/// Reads all of a format 1 world but its grid.
WorldState read_state(Stream& in, const Materials& materials);

}  // namespace scree::version1
