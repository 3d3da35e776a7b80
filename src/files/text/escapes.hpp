#pragma once

#include <string>
#include <string_view>

namespace scree {

constexpr bool is_letter_or_digit(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= '0' && letter <= '9');
}

/// The ASCII of a text that links, mail, web pages or JSON have escaped, even several in turn. It is meant for
/// finding a code, so it drops what stands for anything else, and the zeros of UTF-16.
std::string unescaped(std::string_view text);

}  // namespace scree
