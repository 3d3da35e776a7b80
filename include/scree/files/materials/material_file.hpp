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

/// Whether a file is TOML that has materials or reactions at its top.
bool is_material_file(const std::filesystem::path& path);

/// As a material file.
std::string write_materials(const MaterialLibrary& library);

/// Adds the materials of `extra` that `library` lacks, and their reactions; or nothing, if they do not fit.
MaterialLibrary with_missing(MaterialLibrary library, const MaterialLibrary& extra);

/// The materials and reactions of `after` that `before` lacks, or has otherwise.
MaterialLibrary changes_between(const MaterialLibrary& before, MaterialLibrary after);

}  // namespace scree
