#pragma once

// Procedural textures for materials, such as bricks and wood.

#include "scree/world/materials/material.hpp"

namespace scree {

/// Returns the shade for an atom that is drawn at `cell`, given its random shade `grain`. The pattern is stored
/// in the atoms, so it moves and turns with a body.
std::uint8_t patterned_shade(Pattern pattern, Point cell, int grain);

}  // namespace scree
