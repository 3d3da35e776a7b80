#pragma once

#include "scree/game/command.hpp"

namespace scree {

/// Returns why a part of the clip was left out, or nothing.
std::string paste(const Paste& paste, World& world, Bodies& bodies);
void cut(const Cut& cut, World& world, Bodies& bodies);

}  // namespace scree
