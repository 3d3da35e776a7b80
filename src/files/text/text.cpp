#include "files/text/text.hpp"

#include <fmt/format.h>
#include <cstdint>

namespace scree {
namespace {

void append_utf8(std::string& text, std::uint32_t code) {
    if (code < 0x80) return text.push_back(static_cast<char>(code));
    const int trailing = 1 + static_cast<int>(code >= 0x800) + static_cast<int>(code >= 0x10000);
    text.push_back(static_cast<char>((0xFF80U >> trailing) | (code >> (6 * trailing))));
    for (int left = trailing - 1; left >= 0; --left)
        text.push_back(static_cast<char>(0x80U | ((code >> (6 * left)) & 0x3FU)));
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
    const auto unit_at = [&](std::size_t i) -> std::uint32_t {
        const auto first = static_cast<std::uint8_t>(bytes[i]);
        const auto second = static_cast<std::uint8_t>(bytes[i + 1]);
        return big_endian ? first << 8 | second : second << 8 | first;
    };
    std::string text;
    for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
        std::uint32_t code = unit_at(i);
        if ((code & 0xFC00U) == 0xD800 && i + 3 < bytes.size()) {
            i += 2;
            code = 0x10000 + ((code & 0x3FFU) << 10) + (unit_at(i) & 0x3FFU);
        }
        append_utf8(text, code);
    }
    return text;
}

/// Without a byte-order mark, UTF-16 shows by the zero half of its first letter.
std::string to_utf8(std::string_view bytes) {
    if (bytes.size() < 2) return std::string(bytes);
    if (bytes.starts_with("\xFE\xFF") || (bytes[0] == 0 && bytes[1] != 0)) return from_utf16(bytes, true);
    if (bytes.starts_with("\xFF\xFE") || (bytes[0] != 0 && bytes[1] == 0)) return from_utf16(bytes, false);
    return std::string(bytes);
}

}  // namespace

std::string normalize_text(std::string_view bytes) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    const std::string utf8 = to_utf8(bytes);
    std::string text;
    for (std::size_t i = utf8.starts_with(byte_order_mark) ? byte_order_mark.size() : 0; i < utf8.size(); ++i) {
        if (utf8[i] != '\r')
            text.push_back(utf8[i]);
        else if (utf8[i + 1] != '\n')
            text.push_back('\n');
    }
    return text;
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

std::vector<std::string_view> characters_of(std::string_view text) {
    std::vector<std::string_view> characters;
    while (!text.empty()) {
        std::size_t size = 1;
        while (size < text.size() && (static_cast<std::uint8_t>(text[size]) & 0xC0U) == 0x80) ++size;
        characters.push_back(text.substr(0, size));
        text.remove_prefix(size);
    }
    return characters;
}

std::string in_quotes(std::string_view text) {
    std::string result = "\"";
    for (const char letter : text) {
        const auto code = static_cast<std::uint8_t>(letter);
        if (letter == '"' || letter == '\\') result += '\\';
        result += code < ' ' || code == 0x7F ? fmt::format("\\u{:04X}", code) : std::string(1, letter);
    }
    return result + '"';
}

}  // namespace scree
