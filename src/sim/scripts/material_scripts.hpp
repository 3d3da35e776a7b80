#pragma once

#include "scree/sim/access.hpp"

namespace scree {

/// Calls `update` once for each atom with a script that is awake or has moved in this tick. It always uses the
/// four passes of the checkerboard. A script that fails is added to the world's stopped ones, and ends the
/// phase. Returns the boxes in which scripts have drawn over bodies.
std::vector<Rect> run_material_scripts(ScriptAccess& world, Workers& workers, std::span<Chunk* const> awake);

}  // namespace scree
