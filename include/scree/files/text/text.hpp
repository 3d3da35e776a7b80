#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace scree {

/// UTF-8 with plain line ends, from UTF-8 or UTF-16 with any line ends. Throws InputError for anything else,
/// with `file` as the name.
std::string normalize_text(std::string_view bytes, const std::string& file);

/// In lower case, without spaces around it, and with underscores for those inside it.
std::string normalize_name(std::string_view name);

/// The parts between spaces and line ends.
std::vector<std::string> words_of(const std::string& text);

struct Character {
    std::string_view bytes;
    char32_t code = 0;
};

/// Takes the first character off some UTF-8, which must not be empty.
Character take_character(std::string_view& text);

std::vector<std::string_view> characters_of(std::string_view text);

/// Ends in an ellipsis if it would have more characters than `most`.
std::string abridged(std::string_view text, std::size_t most);

}  // namespace scree
