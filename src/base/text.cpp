#include "scree/base/text.hpp"

#include <utf8.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <iterator>
#include <sstream>

#include "scree/base/error.hpp"

namespace scree {
namespace {

/// Text in UTF-8, as far as a file could be decoded.
struct DecodedText {
    std::string text;
    bool is_complete = false;
};

DecodedText decode_utf8(std::string_view bytes) {
    const auto end = utf8::find_invalid(bytes.begin(), bytes.end());
    return {{bytes.begin(), end}, end == bytes.end()};
}

DecodedText decode_utf16(std::string_view bytes, std::endian order) {
    const std::size_t high = order == std::endian::big ? 0 : 1;
    std::u16string units;
    for (; bytes.size() >= 2; bytes.remove_prefix(2))
        units += static_cast<char16_t>(static_cast<std::uint8_t>(bytes[high]) << 8 |
                                       static_cast<std::uint8_t>(bytes[1 - high]));

    DecodedText decoded{.is_complete = bytes.empty()};
    try {
        utf8::utf16to8(units.begin(), units.end(), std::back_inserter(decoded.text));
    } catch (const utf8::exception&) {
        decoded.is_complete = false;
    }
    return decoded;
}

/// Decodes a file in the encoding that its byte order mark names. A file without one is UTF-8.
DecodedText decode_text(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE")) return decode_utf16(bytes.substr(2), std::endian::little);
    if (bytes.starts_with("\xFE\xFF")) return decode_utf16(bytes.substr(2), std::endian::big);
    return decode_utf8(bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0));
}

}  // namespace

std::string normalize_text(std::string_view bytes, const std::string& file) {
    const DecodedText decoded = decode_text(bytes);
    // A null character is valid Unicode, but only a binary file has one.
    const std::size_t first_null = decoded.text.find('\0');

    std::string text;
    char previous = 0;
    for (const char byte : std::string_view(decoded.text).substr(0, first_null)) {
        if (previous != '\r' || byte != '\n') text += byte == '\r' ? '\n' : byte;
        previous = byte;
    }

    if (decoded.is_complete && first_null == std::string::npos) return text;
    throw InputError({file, 1 + static_cast<int>(std::ranges::count(text, '\n'))},
                     "this is not text in UTF-8 or UTF-16. Save it as UTF-8.");
}

std::string normalize_name(std::string_view name) {
    std::string normal;
    bool gap = false;
    for (const char letter : name) {
        if (letter == ' ' || letter == '\t') {
            gap = !normal.empty();
            continue;
        }
        if (gap) normal.push_back('_');
        gap = false;
        normal.push_back(letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter);
    }
    return normal;
}

std::vector<std::string> words_of(const std::string& text) {
    std::istringstream stream(text);
    return {std::istream_iterator<std::string>(stream), {}};
}

Character take_character(std::string_view& text) {
    constexpr char32_t replacement = 0xFFFD;
    constexpr std::size_t longest_sequence = 4;
    const std::string_view head = text.substr(0, longest_sequence);
    Character character{head.substr(0, 1), replacement};
    if (auto end = head.begin(); utf8::find_invalid(head.begin(), head.end()) != head.begin()) {
        character.code = utf8::next(end, head.end());
        character.bytes = {head.begin(), end};
    }
    text.remove_prefix(character.bytes.size());
    return character;
}

std::vector<std::string_view> characters_of(std::string_view text) {
    std::vector<std::string_view> characters;
    while (!text.empty()) characters.push_back(take_character(text).bytes);
    return characters;
}

std::string abridged(std::string_view text, std::size_t most) {
    std::string_view rest = text;
    for (; most > 0 && !rest.empty(); --most) take_character(rest);
    return std::string(text.substr(0, text.size() - rest.size())) + (rest.empty() ? "" : "…");
}

std::string as_one_line(std::string_view text, std::size_t most) {
    const std::string kept = abridged(text, most);
    std::string line;
    for (std::string_view rest = kept; !rest.empty();) {
        const char32_t code = take_character(rest).code;
        const bool is_control = code < 0x20 || (code >= 0x7F && code < 0xA0);
        utf8::append(is_control ? U' ' : code, std::back_inserter(line));
    }
    return line;
}

}  // namespace scree
