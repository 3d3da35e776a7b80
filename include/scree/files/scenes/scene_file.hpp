#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "scree/game/scene.hpp"

namespace scree {

/// The two collections of scenes that come with the program.
enum class Shelf : std::uint8_t { Gallery, Challenges };

/// Parses a scene file. `file` is the name used in errors. docs/scenes.md describes the format.
Scene parse_scene(std::string_view bytes, const std::string& file, const Catalogue& materials);

/// Returns the names of the scenes that come with the program, such as "hourglass".
std::vector<std::string> builtin_scene_names(Shelf shelf = Shelf::Gallery);
Scene builtin_scene(const std::string& name, const Catalogue& materials, Shelf shelf = Shelf::Gallery);

}  // namespace scree
