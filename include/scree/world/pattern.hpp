#pragma once

#include "scree/world/material.hpp"

namespace scree {

/// The shade of an atom that is drawn at a cell, given the one that it got by chance. The pattern is then in
/// the atoms, and so moves and turns with a body.
std::uint8_t patterned_shade(Pattern pattern, Point cell, int grain);

}  // namespace scree
