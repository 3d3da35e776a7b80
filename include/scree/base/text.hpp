#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace scree {

/// Converts a file's bytes to UTF-8 with line feeds. The file may be UTF-8, or UTF-16 with a byte order mark,
/// and may have any line ends. Throws InputError for anything else; `file` is the name used in the message.
std::string normalize_text(std::string_view bytes, const std::string& file);

/// Returns a name in lower case, with the spaces around it removed, and an underscore for each run of spaces
/// inside.
std::string normalize_name(std::string_view name);

/// Splits a text at white space.
std::vector<std::string> words_of(const std::string& text);

struct Character {
    std::string_view bytes;
    char32_t code = 0;
};

/// Removes the first character from UTF-8 text, which must not be empty, and returns it. A byte that starts no
/// valid sequence is returned by itself, with the code U+FFFD.
Character take_character(std::string_view& text);

std::vector<std::string_view> characters_of(std::string_view text);

/// Cuts a text down to `most` characters, and adds an ellipsis if any were cut.
std::string abridged(std::string_view text, std::size_t most);

/// Abridges any bytes to valid UTF-8 with no control characters, which is safe to write to a terminal.
std::string as_one_line(std::string_view text, std::size_t most);

}  // namespace scree
