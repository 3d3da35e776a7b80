#pragma once

#include "files/saves/version1/materials.hpp"
#include "scree/world/world.hpp"

namespace scree::version1 {

WorldState read_state(Stream& in, const Materials& materials);

}  // namespace scree::version1
