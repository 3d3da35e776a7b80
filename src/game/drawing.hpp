#pragma once

#include "scree/game/command.hpp"

namespace scree {

// The commands that put atoms into a world.

/// If it `is_bound`, each cell must be allowed by the challenge.
void paint(const Draw& draw, World& world, Bodies& bodies, Dice dice, bool is_bound);
void flood(const Fill& fill, World& world, Dice dice);
void paste(const Paste& paste, World& world, Bodies& bodies);

}  // namespace scree
