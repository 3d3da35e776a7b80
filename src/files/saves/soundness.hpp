#pragma once

#include "scree/game/recording.hpp"
#include "scree/world/validation.hpp"

namespace scree {

// Validation of decoded files, since a correct checksum does not make a file safe. These functions throw an
// InvariantError if an invariant of the engine is broken that the ranges of single values cannot express. Every
// reader calls them, and so does the writer.

void validate(const Recording& recording);
void validate(const Clip& clip);
void validate(const Command& command);
void validate(std::span<const Step> steps);

/// Builds a catalogue from the materials that a file stored. Throws InputError; `file` is the name used in the
/// message.
SharedCatalogue stored_catalogue(MaterialLibrary library, const std::string& file);

}  // namespace scree
