#pragma once

#include "scree/files/materials/own_materials.hpp"

namespace scree {

/// Migrates from format 2, in which the editor kept all the player's materials in `my materials.toml` and set
/// that aside as `my materials, unread N.toml` when it could not load it. Each material of those files goes
/// into `own`, and the file then gets `.old` after its name. `library` has what they may refer to.
void migrate_editor_files(const std::filesystem::path& data_folder, const MaterialLibrary& library,
                          OwnMaterialFolder& own, std::vector<std::string>& complaints);

}  // namespace scree
