#pragma once

#include "scree/files/opening.hpp"

namespace scree {

// A world or a copy as a short text. It has what a copy has, less the shades and the speeds of loose atoms, and
// only those materials that differ from the program's own.

/// The letters between a code's two marks. A link of this length opens in Chromium and in Firefox.
inline constexpr std::size_t longest_code = 1'000'000;

/// These throw InputError for one that is too large.
std::string share_code(const Sandbox& sandbox);
std::string share_code(const Clip& clip);

/// Whether a text, such as a link or a message, has one in it.
bool has_share_code(std::string_view text);
/// Throws InputError. `file` is the name that errors give.
std::variant<Save, Clip> read_share_code(std::string_view text, const std::string& file);

}  // namespace scree
