#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "scree/base/raster.hpp"
#include "scree/game/clip.hpp"

namespace scree {

/// A pixel of a picture. An alpha of 0 is transparent, and 255 is opaque.
struct Pixel {
    Color color;
    std::uint8_t alpha = 0;

    friend constexpr bool operator==(Pixel, Pixel) = default;
};

/// An image in sRGB, with an alpha channel.
using Picture = Raster<Pixel>;

inline constexpr std::int64_t most_picture_pixels = std::int64_t{Grid::largest_side} * Grid::largest_side / 2;

/// The number of bytes at the start of a file that are enough to detect its format.
inline constexpr std::size_t signature_size = 16;

/// Returns whether a file starts with the signature of a picture format, even one that cannot be decoded.
bool is_picture(std::string_view bytes);

/// Returns whether a path has the extension of a picture format.
bool is_named_as_picture(const std::filesystem::path& path);
/// Decodes a picture file. Throws InputError; `file` is the name used in the message.
Picture decode_picture(std::string_view bytes, const std::string& file);
std::string encode_png(const Picture& picture);

/// Returns `size` scaled down, with its proportions kept, until it fits within `largest`.
Point fitted(Point size, Point largest);
Picture opaque_picture(const Raster<Color>& colors);
/// Returns the part of a picture that lies within `area`.
Picture cropped(const Picture& picture, Rect area);

/// Scales a picture down with a box filter: each new pixel is the mean of those that it covers.
Picture shrunk(const Picture& picture, Point size);

/// Draws a world roughly as the window does, but without lighting, and scaled down to fit `largest`. The cost
/// depends on the size of the result, and not on that of the world.
Picture view_of(const World& world, Point largest);
/// Draws a clip in the same way, with its empty cells transparent.
Picture view_of(const Clip& clip, Point largest);

}  // namespace scree
