#pragma once

#include <filesystem>

#include "scree/base/value.hpp"
#include "scree/script/script.hpp"

namespace scree {

/// Returns the file that a value names, relative to the file that the value is in.
std::filesystem::path path_named_by(const Value& value);

/// Where a file's scripts are. Those of the built-in scenes are embedded in the program.
enum class ScriptSource : std::uint8_t { Disk, Embedded };

/// Replaces each `script_file` of a scene or a material file with a `script` that has the file's text. Text
/// from elsewhere, such as a share code's, must never go through this, so that it cannot name a file.
void inline_script_files(Value& root, ScriptSource source);

/// Returns the script that the value of a key `script` gives.
Script script_from(const Value& value);

}  // namespace scree
