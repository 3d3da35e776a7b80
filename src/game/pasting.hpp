#pragma once

#include "scree/game/command.hpp"

namespace scree {

/// Pastes a clip. Returns why a part of it was left out, or an empty string.
std::string paste(const Paste& paste, Author author, World& world, Bodies& bodies);
void cut(const Cut& cut, World& world, Bodies& bodies);

}  // namespace scree
