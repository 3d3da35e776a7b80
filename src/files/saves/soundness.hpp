#pragma once

#include "scree/game/recording.hpp"
#include "scree/world/validation.hpp"

namespace scree {

// A right checksum does not make a file safe. These throw a Flaw at whatever the engine takes for granted and
// the ranges of single values cannot show. Every reader calls them, and so does the writer.

void validate(const Recording& recording);
void validate(const Clip& clip);
void validate(const Command& command);

/// Throws InputError, with `file` as the name.
SharedCatalogue stored_catalogue(MaterialLibrary library, const std::string& file);

}  // namespace scree
