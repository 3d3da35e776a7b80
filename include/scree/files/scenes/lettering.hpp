#pragma once

#include <optional>
#include <string_view>

#include "scree/game/shape.hpp"

namespace scree {

inline constexpr int tallest_text = 2048;

/// UTF-8 text in the program's font, in lines `height` cells apart, and only as much of it as is in `clip`.
Stencil lettering(std::string_view text, Point corner, int height, Rect clip);

/// The first character that the font lacks.
std::optional<std::string_view> missing_letter(std::string_view text);

}  // namespace scree
