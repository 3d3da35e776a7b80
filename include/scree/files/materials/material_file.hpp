#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "scree/world/materials/catalogue.hpp"

namespace scree {

/// Parses a material file, and adds its materials and reactions to `library`. A material that is there already
/// keeps the keys that the file does not give. `file` is the name used in errors. docs/materials.md describes
/// the format.
void parse_materials(std::string_view bytes, const std::string& file, MaterialLibrary& library);

void read_materials(std::span<const std::filesystem::path> files, MaterialLibrary& library);
/// Returns the Lua files that a material file names. The list is empty if the file cannot be parsed.
std::vector<std::filesystem::path> script_files_of(const std::filesystem::path& file);

/// Returns the materials and reactions that are built into the program.
const MaterialLibrary& builtin_library();

bool is_builtin(const std::string& name);

/// Builds a catalogue from a library. Throws InputError for a product that is not defined, and for a name or a
/// tag in one of `files` that matches nothing.
SharedCatalogue checked(MaterialLibrary library, std::span<const std::filesystem::path> files = {});

/// Returns whether a file is TOML with materials or reactions at its top level, and is not a scene.
bool is_material_file(const std::filesystem::path& path);

/// Returns the text of a material file that is to be read on top of `before`. A material that `before` has is
/// written as the keys that differ. Any other is written in full, with `base = false`.
std::string write_materials(const MaterialLibrary& library, const MaterialLibrary& before = {});

/// Returns a library as the `needs` table of a material file. Its materials count only where nothing else
/// defines them.
std::string write_needs(const MaterialLibrary& library);

}  // namespace scree
