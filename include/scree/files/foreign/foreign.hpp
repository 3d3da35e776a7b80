#pragma once

#include <filesystem>

#include "scree/game/scene.hpp"

namespace scree {

/// Whether it is named as a save of The Powder Toy's or of Sandboxels'.
bool is_named_as_foreign(const std::filesystem::path& path);

/// Nothing if it is neither game's, by its name or its start. The scene's `caveat` says what did not carry
/// over. Throws InputError.
std::optional<Scene> read_foreign(std::string_view bytes, const std::filesystem::path& path,
                                  const SharedCatalogue& catalogue);

}  // namespace scree
