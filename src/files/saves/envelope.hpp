#pragma once

#include <string>
#include <string_view>

#include "scree/files/saves/world_file.hpp"

namespace scree {

// What saves, recordings and stamps have in common: a header with a checksum, and two compressed parts.

inline constexpr std::uint32_t format_version = 2;

struct Envelope {
    FileKind kind = FileKind::Save;
    std::string preview;
    std::string body;
    std::uint32_t version = format_version;
};

std::string seal(const Envelope& envelope);
/// Throws InputError if the bytes are damaged, or from a newer version.
Envelope unseal(std::string_view bytes, const std::string& file);
/// Needs only the start of a file, and does not check the sum. The body is left empty.
Envelope unseal_preview(std::string_view bytes, const std::string& file);

}  // namespace scree
