#pragma once

#include "scree/files/saves/world_file.hpp"

/// The reader of format 1, which the first release wrote. The layout here is frozen: it spells out every order,
/// number and range, and takes none from the current types. When those types change, only the assignments to
/// them may change here.
namespace scree::version1 {

// Each `read` takes the bytes inside the envelope, and throws InputError. The caller must validate the result.

/// Format 1 computed its hashes differently, so the recording is read without its checkpoints.
void read(std::string_view bytes, const std::string& file, Recording& recording);
void read(std::string_view bytes, const std::string& file, Clip& clip);
void read(std::string_view bytes, const std::string& file, Preview& preview);

}  // namespace scree::version1
