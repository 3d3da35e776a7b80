#pragma once

#include <filesystem>
#include <string>

namespace scree {

// Files travel between systems, so a name has to suit the strictest of them, which is Windows.

/// Why a name, without its extension, cannot be a file's. Nothing if it can.
std::string fault_in_file_name(std::string_view name);

/// The nearest name that has no fault.
std::string as_file_name(std::string_view name);

/// The first of "stem", "stem 2", "stem 3" and so on, with the extension, that the folder lacks.
std::filesystem::path free_path(const std::filesystem::path& folder, const std::string& stem,
                                std::string_view extension);

}  // namespace scree
