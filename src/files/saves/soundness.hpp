#pragma once

#include "files/saves/archive.hpp"
#include "scree/game/command.hpp"
#include "scree/world/image.hpp"

namespace scree {

// A right checksum does not make a file safe. These refuse whatever the engine takes for granted and the
// ranges of single values cannot show.

void check_soundness(const Reader& reader, const WorldImage& image);
void check_soundness(const Reader& reader, const Clip& clip);
void check_soundness(const Reader& reader, const Command& command, const MaterialTable& materials);

}  // namespace scree
