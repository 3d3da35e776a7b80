#pragma once

#include "scree/files/saves/world_file.hpp"

/// Reads format 1, which the first release wrote. The layout here is frozen: it spells out every order, number
/// and range, and takes none from the live types. When those change, only what is assigned to them may.
namespace scree::version1 {

// Each takes the bytes inside the envelope, and throws InputError. The result has yet to be validated.

/// Its hashes were of another kind, so a recording comes without checkpoints.
void read(std::string_view bytes, const std::string& file, Recording& recording);
void read(std::string_view bytes, const std::string& file, Clip& clip);
void read(std::string_view bytes, const std::string& file, Preview& preview);

}  // namespace scree::version1
