#pragma once

#include <string>
#include <string_view>

#include "scree/files/saves/world_file.hpp"

namespace scree {

// An envelope is the container of saves, recordings and stamps: a header with a checksum, a compressed preview,
// and a compressed body. `seal` turns one into a file's bytes, and `unseal` does the reverse.

inline constexpr std::uint32_t format_version = 3;

struct Envelope {
    FileKind kind = FileKind::Save;
    std::string preview;
    std::string body;
    std::uint32_t version = format_version;
};

inline constexpr std::size_t largest_body = std::size_t{3} << 30;

/// How hard to compress. The values are Zstandard's levels.
enum class Effort : std::uint8_t { Quick = 3, Thorough = 19 };

std::string seal(const Envelope& envelope, Effort effort = Effort::Quick);
/// Checks and decompresses a file. Throws InputError if the bytes are damaged, or from a newer version.
Envelope unseal(std::string_view bytes, const std::string& file, std::size_t most_bytes = largest_body);
/// Returns a file's format version, from its first bytes. Throws InputError.
std::uint32_t version_of(std::string_view bytes, const std::string& file);
/// Reads only the preview, and leaves the body empty. It needs only the start of a file, and does not verify
/// the checksum.
Envelope unseal_preview(std::string_view bytes, const std::string& file);

}  // namespace scree
