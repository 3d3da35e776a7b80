#pragma once

#include "scree/files/opening.hpp"

namespace scree {

// A share code is a world or a clip written as a short text. It has what a clip has, except the shades and the
// speeds of loose atoms. It stores only those materials that differ from the built-in ones.

/// The most characters that a code may have between its start and end marks. A link of this length opens in
/// Chromium and in Firefox.
inline constexpr std::size_t longest_code = 1'000'000;

/// These return a code. They throw InputError if the world or the clip is too large for one.
std::string share_code(const Sandbox& sandbox);
std::string share_code(const Clip& clip);

/// Returns whether a text, such as a link or a message, contains a code.
bool has_share_code(std::string_view text);
/// Finds the code in a text, and decodes it. Throws InputError; `file` is the name used in the message.
std::variant<Save, Clip> read_share_code(std::string_view text, const std::string& file);

}  // namespace scree
