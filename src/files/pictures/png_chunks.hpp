#pragma once

// A minimal parser of the chunks that a PNG file consists of.

#include <cstdint>
#include <optional>
#include <string_view>

#include "files/big_endian.hpp"

namespace scree {

inline constexpr std::string_view png_signature = "\x89PNG";

struct PngChunk {
    std::string_view name;
    std::string_view contents;
    bool is_cut_short = false;
};

/// Returns the first chunk of a PNG for which `is_sought` is true. After the eight bytes of the signature, each
/// chunk is a length, a name, its contents and a checksum.
std::optional<PngChunk> find_png_chunk(std::string_view png, auto is_sought) {
    for (std::size_t at = 8; at + 8 <= png.size();) {
        const std::size_t length = big_endian(png.substr(at, 4));
        const std::string_view contents = png.substr(at + 8, length);
        const PngChunk chunk{png.substr(at + 4, 4), contents, contents.size() < length};
        if (is_sought(chunk)) return chunk;
        at += 12 + contents.size();
    }
    return std::nullopt;
}

}  // namespace scree
