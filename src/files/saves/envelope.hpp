#pragma once

#include <string>
#include <string_view>

#include "scree/files/saves/world_file.hpp"

namespace scree {

// What saves, recordings and stamps have in common: a header with a checksum, and two compressed parts.

inline constexpr std::uint32_t format_version = 3;

struct Envelope {
    FileKind kind = FileKind::Save;
    std::string preview;
    std::string body;
    std::uint32_t version = format_version;
};

inline constexpr std::size_t largest_body = std::size_t{3} << 30;

/// As zstd numbers its levels.
enum class Effort : std::uint8_t { Quick = 3, Thorough = 19 };

std::string seal(const Envelope& envelope, Effort effort = Effort::Quick);
/// Throws InputError if the bytes are damaged, or from a newer version.
Envelope unseal(std::string_view bytes, const std::string& file, std::size_t most_bytes = largest_body);
/// The format of a file, from its first bytes. Throws InputError.
std::uint32_t version_of(std::string_view bytes, const std::string& file);
/// Needs only the start of a file, and does not check the sum. The body is left empty.
Envelope unseal_preview(std::string_view bytes, const std::string& file);

}  // namespace scree
