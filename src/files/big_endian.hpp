#pragma once

#include <cstdint>
#include <string_view>

namespace scree {

/// Reads bytes as an unsigned integer, with the most significant byte first.
inline std::size_t big_endian(std::string_view bytes) {
    std::size_t number = 0;
    for (const char byte : bytes) number = number << 8 | static_cast<std::uint8_t>(byte);
    return number;
}

}  // namespace scree
