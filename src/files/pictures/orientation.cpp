#include "files/pictures/orientation.hpp"

#include <libexif/exif-data.h>

#include <bit>
#include <memory>

#include "files/pictures/png_chunks.hpp"

namespace scree {

namespace {

/// The transform for one of the values 2 to 8 of the Exif orientation tag. The stored picture is mirrored
/// first, and then its axes are swapped.
struct Orientation {
    bool swaps_axes = false;
    bool mirrors_x = false;
    bool mirrors_y = false;
};
constexpr int first_orientation = 2;
constexpr std::array<Orientation, 7> orientations{{
    {.mirrors_x = true},
    {.mirrors_x = true, .mirrors_y = true},
    {.mirrors_y = true},
    {.swaps_axes = true},
    {.swaps_axes = true, .mirrors_y = true},
    {.swaps_axes = true, .mirrors_x = true, .mirrors_y = true},
    {.swaps_axes = true, .mirrors_x = true},
}};

constexpr std::string_view exif_header{"Exif\0\0", 6};

std::string_view exif_in_png(std::string_view png) {
    const auto exif = find_png_chunk(png, [](const PngChunk& chunk) { return chunk.name == "eXIf"; });
    return exif ? exif->contents : "";
}

/// Returns a JPEG's Exif segment. Each segment is a two-byte marker, and then a length that includes its own
/// two bytes. libexif's own search gives up at any segment that it does not expect.
std::string_view exif_in_jpeg(std::string_view jpeg) {
    for (std::size_t at = 2; at + 4 <= jpeg.size() && jpeg[at] == '\xFF';) {
        const std::size_t length = big_endian(jpeg.substr(at + 2, 2));
        if (jpeg[at + 1] == '\xE1' && jpeg.substr(at + 4).starts_with(exif_header))
            return jpeg.substr(at + 4, length - 2);
        const bool is_padding = jpeg[at + 1] == '\xFF';
        at += is_padding ? 1 : 2 + length;
    }
    return {};
}

std::optional<Orientation> orientation_of(std::string_view file) {
    std::string exif(file.starts_with(png_signature) ? exif_in_png(file) : exif_in_jpeg(file));
    if (!exif.starts_with(exif_header)) exif.insert(0, exif_header);
    const std::unique_ptr<ExifData, void (*)(ExifData*)> data(
        exif_data_new_from_data(std::bit_cast<const unsigned char*>(exif.data()),
                                static_cast<unsigned>(exif.size())),
        exif_data_unref);
    const ExifEntry* tag = data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    if (tag == nullptr || tag->format != EXIF_FORMAT_SHORT || tag->size < 2) return std::nullopt;
    const int index = exif_get_short(tag->data, exif_data_get_byte_order(data.get())) - first_orientation;
    if (index < 0 || index >= std::ssize(orientations)) return std::nullopt;
    return orientations[index];
}

}  // namespace

Picture upright(Picture stored, std::string_view file) {
    const std::optional<Orientation> orientation = orientation_of(file);
    if (!orientation) return stored;
    const auto turned = [&](Point point) { return orientation->swaps_axes ? Point{point.y, point.x} : point; };
    const Point last = stored.size() - Point{1, 1};
    Picture result(turned(stored.size()));
    stored.bounds().for_each([&](Point at) {
        result[turned({orientation->mirrors_x ? last.x - at.x : at.x,
                       orientation->mirrors_y ? last.y - at.y : at.y})] = stored[at];
    });
    return result;
}

}  // namespace scree
