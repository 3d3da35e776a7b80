#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "scree/base/raster.hpp"
#include "scree/game/clip.hpp"

namespace scree {

struct Pixel {
    Color color;
    std::uint8_t alpha = 0;

    friend constexpr bool operator==(Pixel, Pixel) = default;
};

/// In sRGB.
using Picture = Raster<Pixel>;

inline constexpr std::int64_t most_picture_pixels = std::int64_t{Grid::largest_side} * Grid::largest_side / 2;

/// As many of a file's first bytes as it takes to tell its kind.
inline constexpr std::size_t signature_size = 16;

/// By the first bytes of a file. It may be of a kind that cannot be read.
bool is_picture(std::string_view bytes);

/// By its name alone.
bool is_named_as_picture(const std::filesystem::path& path);
/// Throws InputError, with `file` as the name.
Picture decode_picture(std::string_view bytes, const std::string& file);
std::string encode_png(const Picture& picture);

/// The largest size within `largest` that has the proportions of `size`, and is no larger.
Point fitted(Point size, Point largest);
Picture opaque_picture(const Raster<Color>& colors);
/// What it has of `area`.
Picture cropped(const Picture& picture, Rect area);

/// Each new pixel is the mean of those that it covers.
Picture shrunk(const Picture& picture, Point size);

/// Roughly as the window shows it, with no light, and shrunk to fit `largest`. The cost follows the result.
Picture view_of(const World& world, Point largest);
/// The same, with its empty cells transparent.
Picture view_of(const Clip& clip, Point largest);

}  // namespace scree
