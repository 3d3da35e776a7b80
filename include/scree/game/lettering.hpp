#pragma once

#include <optional>
#include <string_view>

#include "scree/game/shape.hpp"

namespace scree {

/// The largest line height, in cells, at which a scene may draw text.
inline constexpr int tallest_text = 2048;

/// Rasterizes UTF-8 text in the program's font, in lines `height` cells apart. Only the part within `clip` is
/// kept.
Stencil lettering(std::string_view text, Point corner, int height, Rect clip);

/// Returns the first character of `text` that the font lacks, if any.
std::optional<std::string_view> missing_letter(std::string_view text);

}  // namespace scree
