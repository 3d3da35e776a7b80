#pragma once

#include "scree/files/disk.hpp"
#include "scree/script/script.hpp"

namespace scree {

/// Reads a Lua file. Throws InputError if it cannot be read or is too long, but does not check the code.
Script read_script_file(const std::filesystem::path& path);

}  // namespace scree
