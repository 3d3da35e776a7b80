#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "scree/game/scene.hpp"

namespace scree {

/// Where a scene that comes with the program is kept.
enum class Shelf : std::uint8_t { Gallery, Challenges };

/// `file` is the name that errors give. docs/scenes.md describes the format.
Scene parse_scene(std::string_view bytes, const std::string& file, const Catalogue& materials);

/// The scenes that come with the program, such as "hourglass".
std::vector<std::string> builtin_scene_names(Shelf shelf = Shelf::Gallery);
Scene builtin_scene(const std::string& name, const Catalogue& materials, Shelf shelf = Shelf::Gallery);

}  // namespace scree
