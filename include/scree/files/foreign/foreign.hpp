#pragma once

#include <filesystem>

#include "scree/game/scene.hpp"

namespace scree {

/// Returns whether a path has the extension of a save from another game: The Powder Toy or Sandboxels.
bool is_named_as_foreign(const std::filesystem::path& path);

/// Imports another game's save. Returns nothing if neither the file's name nor its first bytes say that it is
/// one. The scene's `caveat` says what did not carry over. Throws InputError.
std::optional<Scene> read_foreign(std::string_view bytes, const std::filesystem::path& path,
                                  const SharedCatalogue& catalogue);

}  // namespace scree
