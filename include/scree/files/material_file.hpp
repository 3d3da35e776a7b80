#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "scree/world/material_table.hpp"

namespace scree {

/// Adds a file's materials and reactions. A material that is there already keeps the keys that the file
/// does not give. `file` is the name that errors give. docs/materials.md describes the format.
void parse_materials(std::string_view bytes, const std::string& file, MaterialLibrary& library);

/// The program's own materials, and then those of each file.
MaterialLibrary read_materials(std::span<const std::filesystem::path> files);

}  // namespace scree
