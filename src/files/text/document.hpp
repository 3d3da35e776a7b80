#pragma once

#include "scree/base/value.hpp"

namespace scree {

inline constexpr std::size_t largest_text_file = std::size_t{32} << 20;

/// Parses a whole TOML file, and returns its root table. Its errors name the file, the line and the cause.
Value parse_document(std::string_view bytes, const std::string& file);

}  // namespace scree
