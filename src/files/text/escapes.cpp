#include "files/text/escapes.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

namespace scree {
namespace {

/// An escape sequence that was found at the start of a text.
struct Escape {
    std::size_t length = 0;
    unsigned code = 0;  ///< The character that it stands for, or 0 for one that cannot be part of a code.
};

/// Parses an escape that consists of `prefix`, a number of up to `digits` digits in `base`, and `suffix`. If
/// there is no suffix, the number must have exactly that many digits.
std::optional<Escape> numeric_escape(std::string_view text, std::string_view prefix, int base,
                                     std::size_t digits, std::string_view suffix = "") {
    if (!text.starts_with(prefix)) return std::nullopt;
    const std::string_view number = text.substr(prefix.size(), digits);
    unsigned code = 0;
    const std::size_t used =
        std::from_chars(number.data(), number.data() + number.size(), code, base).ptr - number.data();
    if (used == 0 || (suffix.empty() ? used != digits : !text.substr(prefix.size() + used).starts_with(suffix)))
        return std::nullopt;
    return Escape{prefix.size() + used + suffix.size(), code};
}

std::optional<Escape> escape_at(std::string_view text) {
    constexpr auto named = std::to_array<std::pair<std::string_view, char>>({{"&amp;", '&'},
                                                                             {"&plus;", '+'},
                                                                             {"&sol;", '/'},
                                                                             {"&period;", '.'},
                                                                             {"&equals;", 0},
                                                                             {"&gt;", 0},
                                                                             {"&nbsp;", 0},
                                                                             {"&shy;", 0},
                                                                             {"<br>", 0},
                                                                             {"<br/>", 0},
                                                                             {"<br />", 0},
                                                                             {"<wbr>", 0},
                                                                             {"=\n", 0},
                                                                             {"=\r\n", 0},
                                                                             {"\\n", 0},
                                                                             {"\\r", 0},
                                                                             {"\\t", 0}});
    if (is_letter_or_digit(text.front())) return std::nullopt;
    for (const auto& [name, letter] : named)
        if (text.starts_with(name)) return Escape{name.size(), static_cast<unsigned>(letter)};
    for (const std::optional<Escape> escape :
         {numeric_escape(text, "%", 16, 2), numeric_escape(text, "=", 16, 2),
          numeric_escape(text, "\\u", 16, 4), numeric_escape(text, "&#x", 16, 6, ";"),
          numeric_escape(text, "&#", 10, 7, ";")})
        if (escape) return escape;
    return std::nullopt;
}

}  // namespace

std::string unescaped(std::string_view text) {
    constexpr int most_layers = 4;
    constexpr unsigned last_ascii = 127;
    std::string plain(text);
    std::erase(plain, '\0');
    for (int layer = 0; layer < most_layers; ++layer) {
        std::string inner;
        for (std::string_view rest = plain; !rest.empty();) {
            const Escape escape = escape_at(rest).value_or(Escape{1, static_cast<unsigned char>(rest.front())});
            if (escape.code > 0 && escape.code <= last_ascii) inner += static_cast<char>(escape.code);
            rest.remove_prefix(escape.length);
        }
        if (inner == plain) break;
        plain = std::move(inner);
    }
    return plain;
}

}  // namespace scree
