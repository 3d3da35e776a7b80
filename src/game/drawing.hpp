#pragma once

#include "scree/game/command.hpp"

namespace scree {

/// `is_bound` holds it to the world's challenge. Returns why a body could not be made, or nothing.
std::string paint(const Draw& draw, World& world, Bodies& bodies, Random random, bool is_bound);
void flood(const Fill& fill, World& world, Random random);

/// Tells the sealed air that its room was changed by drawing, and not by anything that squeezes it.
void note_redrawn(World& world, Rect area);

}  // namespace scree
