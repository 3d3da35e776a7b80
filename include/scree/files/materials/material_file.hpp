#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "scree/world/catalogue.hpp"

namespace scree {

/// Adds a file's materials and reactions. A material that is there already keeps the keys that the file
/// does not give. `file` is the name that errors give. docs/materials.md describes the format.
void parse_materials(std::string_view bytes, const std::string& file, MaterialLibrary& library);

void read_materials(std::span<const std::filesystem::path> files, MaterialLibrary& library);

/// The program's own materials.
const MaterialLibrary& own_library();

/// Throws InputError for any name that is not defined.
SharedCatalogue checked(MaterialLibrary library);

/// Whether a file is TOML that has materials or reactions at its top.
bool is_material_file(const std::filesystem::path& path);

/// As a material file.
std::string write_materials(const MaterialLibrary& library);

}  // namespace scree
