#pragma once

#include "scree/game/command.hpp"

namespace scree {

// The commands that put atoms into a world.

void paint(const Draw& draw, World& world, Bodies& bodies, Dice dice);
void flood(const Fill& fill, World& world, Dice dice);
void paste(const Paste& paste, World& world, Bodies& bodies);

}  // namespace scree
