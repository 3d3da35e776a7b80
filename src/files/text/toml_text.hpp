#pragma once

#include <toml++/toml.h>

#include <sstream>
#include <string>

namespace scree {

/// Formats a table as TOML. Keys come out in alphabetical order, and floats with six significant digits.
inline std::string toml_text(const toml::table& table) {
    using enum toml::format_flags;
    std::ostringstream text;
    text << toml::toml_formatter(table, allow_unicode_strings | relaxed_float_precision) << '\n';
    return text.str();
}

toml::array toml_array(const auto& items) {
    toml::array array;
    for (const auto& item : items) array.push_back(item);
    return array;
}

}  // namespace scree
