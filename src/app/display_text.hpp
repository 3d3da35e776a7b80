#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Text helpers for what the player reads. They need no window.
namespace scree {

/// Cuts a player's text down to a length that is safe to draw. ImGui aborts at 16,384 characters in one call.
std::string truncated_for_display(std::string_view words);
/// A material's or a tool's name as the player reads it, with spaces in place of underscores.
std::string display_name(std::string name);
/// A number of ticks as minutes and seconds, such as "2:05".
std::string clock_of(std::int64_t tick);
/// Whether `words` contains `wanted`. Case is ignored, and an underscore matches a space.
bool matches(std::string_view words, std::string_view wanted);

}  // namespace scree
