#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace scree {

/// UTF-8 with plain line ends, from UTF-8 or UTF-16 with any line ends.
std::string normalize_text(std::string_view bytes);

/// In lower case, without spaces around it, and with underscores for those inside it.
std::string normalize_name(std::string_view name);

/// Splits UTF-8 into characters.
std::vector<std::string_view> characters_of(std::string_view text);

/// As a TOML string.
std::string in_quotes(std::string_view text);

}  // namespace scree
