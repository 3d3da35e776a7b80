#include "files/pictures/orientation.hpp"

#include <libexif/exif-data.h>

#include <bit>
#include <memory>

namespace scree {

namespace {

/// The tag's values 2 to 8. The mirrors are of the stored picture.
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

std::optional<Orientation> orientation_of(std::string_view jpeg) {
    const std::unique_ptr<ExifData, void (*)(ExifData*)> data(
        exif_data_new_from_data(std::bit_cast<const unsigned char*>(jpeg.data()),
                                static_cast<unsigned>(jpeg.size())),
        exif_data_unref);
    const ExifEntry* tag = data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    if (tag == nullptr || tag->format != EXIF_FORMAT_SHORT || tag->size < 2) return std::nullopt;
    const int index = exif_get_short(tag->data, exif_data_get_byte_order(data.get())) - first_orientation;
    if (index < 0 || index >= std::ssize(orientations)) return std::nullopt;
    return orientations[index];
}

}  // namespace

Picture upright(Picture stored, std::string_view jpeg) {
    const std::optional<Orientation> orientation = orientation_of(jpeg);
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
