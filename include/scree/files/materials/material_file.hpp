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
const MaterialLibrary& builtin_library();

bool is_builtin(const std::string& name);

/// Throws InputError for a product that is not defined, and for a name or a tag in one of `files` that matches
/// nothing.
SharedCatalogue checked(MaterialLibrary library, std::span<const std::filesystem::path> files = {});

/// Whether a file is TOML that has materials or reactions at its top.
bool is_material_file(const std::filesystem::path& path);

/// As a material file that is to be read on top of `before`. A material that `before` has is written as the
/// keys that differ, and any other in full, with `base = false`.
std::string write_materials(const MaterialLibrary& library, const MaterialLibrary& before = {});

/// As the `needs` of a material file: materials that count only where nothing else defines them.
std::string write_needs(const MaterialLibrary& library);

}  // namespace scree
