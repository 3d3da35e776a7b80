#pragma once

#include <string>
#include <string_view>

#include "scree/base/raster.hpp"
#include "scree/game/clip.hpp"

namespace scree {

struct Pixel {
    Color color;
    std::uint8_t alpha = 0;
};

/// In sRGB.
using Picture = Raster<Pixel>;

inline constexpr std::int64_t most_picture_pixels = std::int64_t{Grid::largest_side} * Grid::largest_side / 2;

/// By the first bytes of a file: PNG or JPEG.
bool is_picture(std::string_view bytes);
/// Throws InputError, with `file` as the name.
Picture decode_picture(std::string_view bytes, const std::string& file);
std::string encode_png(const Picture& picture);

/// The largest size within `largest` that has the proportions of `size`, and is no larger.
Point fitted(Point size, Point largest);
/// Each new pixel is the mean of those that it covers.
Picture shrunk(const Picture& picture, Point size);

/// Roughly as the window shows it, with no light, and shrunk to fit `largest`. The cost follows the result.
Picture view_of(const World& world, Point largest);
/// The same, with its empty cells transparent.
Picture view_of(const Clip& clip, Point largest);

}  // namespace scree
