#pragma once

// Decoding of the escapes that a share code picks up as it is passed around.

#include <string>
#include <string_view>

namespace scree {

constexpr bool is_letter_or_digit(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= '0' && letter <= '9');
}

/// Undoes the escaping of links, mail, web pages and JSON, even several layers of it. It is meant for finding a
/// share code, so it keeps only ASCII, and drops the zero bytes of UTF-16.
std::string unescaped(std::string_view text);

}  // namespace scree
