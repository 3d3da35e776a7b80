#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace scree {

// Portable file names. Files travel between systems, so a name has to suit the strictest of them, which is
// Windows.

/// Returns why `name`, which has no extension, cannot be a file's name. The result is empty if it can.
std::string fault_in_file_name(std::string_view name);

/// Returns `name`, changed as little as is needed to make it a valid file name.
std::string as_file_name(std::string_view name);

/// Returns a path in `folder` that is not in use. It tries "stem", "stem 2", "stem 3" and so on, with the
/// extension. The `promised` paths count as in use.
std::filesystem::path free_path(const std::filesystem::path& folder, const std::string& stem,
                                std::string_view extension,
                                std::span<const std::filesystem::path> promised = {});

}  // namespace scree
