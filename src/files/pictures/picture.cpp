#include "scree/files/pictures/picture.hpp"

#include <fmt/format.h>
#include <stb_image.h>
#include <stb_image_write.h>

#include <cstring>

#include "files/pictures/orientation.hpp"
#include "files/pictures/png_chunks.hpp"
#include "scree/base/text.hpp"

namespace scree {

static_assert(sizeof(Pixel) == 4);

namespace {

struct Format {
    std::string_view name;
    bool is_readable = false;
    std::string_view signature;
    std::size_t offset = 0;
};

using namespace std::string_view_literals;

/// Only the formats that the manual names are read. stb_image knows a few more, but they are not safe to give
/// it: a PPM of 16 bits makes it read past the end of a buffer.
constexpr auto formats = std::to_array<Format>({
    {"PNG", true, png_signature},
    {"JPEG", true, "\xFF\xD8\xFF"},
    {"GIF", true, "GIF8"},
    {"BMP", true, "BM"},
    {"Photoshop", false, "8BPS"},
    {"PGM", false, "P5"},
    {"PPM", false, "P6"},
    {"Radiance", false, "#?RADIANCE\n"},
    {"WebP", false, "WEBP", 8},
    {"TIFF", false, "II*\0"sv},
    {"TIFF", false, "MM\0*"sv},
    {"AVIF", false, "ftypavi", 4},
    {"HEIF", false, "ftyphei", 4},
    {"HEIF", false, "ftypmif", 4},
    {"JPEG XL", false, "\xFF\x0A"},
    {"JPEG XL", false, "JXL \r\n", 4},
    {"JPEG 2000", false, "jP  \r\n", 4},
    {"QOI", false, "qoif"},
    {"GIMP", false, "gimp xcf"},
    {"ICO", false, "\0\0\1\0"sv},
    {"Softimage", false, "\x53\x80\xF6\x34"},
    {"SVG", false, "<svg"},
});

const Format* format_of(std::string_view bytes) {
    const auto found = std::ranges::find_if(formats, [&](const Format& format) {
        return bytes.substr(std::min(format.offset, bytes.size())).starts_with(format.signature);
    });
    return found == formats.end() ? nullptr : &*found;
}

/// Returns whether a PNG is truncated. This is checked first because stb_image allocates as much as a chunk
/// claims, which may be gigabytes, before it finds that the data is missing.
bool is_png_cut_short(std::string_view bytes) {
    if (!bytes.starts_with(png_signature)) return false;
    const auto last =
        find_png_chunk(bytes, [](const PngChunk& chunk) { return chunk.is_cut_short || chunk.name == "IEND"; });
    return !last || last->name != "IEND";
}

}  // namespace

bool is_picture(std::string_view bytes) {
    return format_of(bytes) != nullptr;
}

bool is_named_as_picture(const std::filesystem::path& path) {
    return is_one_of<std::string_view>(
        normalize_name(path.extension().string()),
        {".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tga", ".psd", ".pgm", ".ppm", ".hdr", ".svg"});
}

Picture decode_picture(std::string_view bytes, const std::string& file) {
    const Format* format = format_of(bytes);
    if (format == nullptr)
        throw InputError(
            {file},
            "this picture cannot be read, since it is not a PNG, JPEG, GIF or BMP. Save it as one of those.");
    if (!format->is_readable)
        throw InputError({file},
                         fmt::format("Scree cannot read {} pictures. Save it as PNG or JPEG.", format->name));
    const auto* data = std::bit_cast<const stbi_uc*>(bytes.data());
    const int count = static_cast<int>(bytes.size());
    Point size;
    const bool known = stbi_info_from_memory(data, count, &size.x, &size.y, nullptr) != 0;
    if (known && std::abs(std::int64_t{size.x} * size.y) > most_picture_pixels)
        throw InputError(
            {file}, fmt::format("this picture is {} x {}, and the limit is {} million pixels. Scale it down.",
                                size.x, size.y, most_picture_pixels / 1'000'000));
    if (is_png_cut_short(bytes))
        throw InputError({file}, "this picture is cut short or damaged. Copy or save it again.");
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(data, count, &size.x, &size.y, nullptr, 4), stbi_image_free);
    if (!pixels) {
        const char* reason = stbi_failure_reason();
        throw InputError({file}, fmt::format("this picture cannot be read ({}). Save it again, as PNG or JPEG.",
                                             reason != nullptr ? reason : "damaged"));
    }
    if (size.x <= 0 || size.y <= 0) throw InputError({file}, "this picture has no pixels. Choose another.");
    Picture picture(size);
    std::memcpy(static_cast<void*>(picture.values().data()), pixels.get(), picture.values().size_bytes());
    return upright(std::move(picture), bytes);
}

std::string encode_png(const Picture& picture) {
    std::string encoded;
    const auto append = [](void* target, void* bytes, int count) {
        static_cast<std::string*>(target)->append(static_cast<const char*>(bytes), count);
    };
    const Point size = picture.size();
    if (stbi_write_png_to_func(append, &encoded, size.x, size.y, 4, picture.values().data(), 4 * size.x) == 0)
        throw std::bad_alloc();
    return encoded;
}

Point fitted(Point size, Point largest) {
    const double scale =
        std::min({1.0, static_cast<double>(largest.x) / size.x, static_cast<double>(largest.y) / size.y});
    return {std::max(1, static_cast<int>(std::lround(size.x * scale))),
            std::max(1, static_cast<int>(std::lround(size.y * scale)))};
}

Picture opaque_picture(const Raster<Color>& colors) {
    Picture picture(colors.size());
    std::ranges::transform(colors.values(), picture.values().begin(),
                           [](Color color) { return Pixel{color, 255}; });
    return picture;
}

Picture cropped(const Picture& picture, Rect area) {
    area = area.clipped_to(picture.bounds());
    Picture part(area.empty() ? Point{} : area.size());
    part.bounds().for_each([&](Point at) { part[at] = picture[at + area.corner()]; });
    return part;
}

Picture shrunk(const Picture& picture, Point size) {
    if (size == picture.size()) return picture;
    const auto source = [&](Point at) {
        return Point{static_cast<int>(std::int64_t{at.x} * picture.size().x / size.x),
                     static_cast<int>(std::int64_t{at.y} * picture.size().y / size.y)};
    };
    Picture result(size);
    result.bounds().for_each([&](Point at) {
        const Rect covered = Rect::sized(source(at), source(at + Point{1, 1}) - source(at));
        std::array<std::int64_t, 4> sums{};
        covered.for_each([&](Point each) {
            const auto [color, alpha] = picture[each];
            sums = {sums[0] + color.red * alpha, sums[1] + color.green * alpha, sums[2] + color.blue * alpha,
                    sums[3] + alpha};
        });
        const auto mean = [&](std::size_t channel) {
            return static_cast<std::uint8_t>(sums[channel] / std::max<std::int64_t>(sums[3], 1));
        };
        result[at] = {{mean(0), mean(1), mean(2)},
                      static_cast<std::uint8_t>(sums[3] / (covered.width() * covered.height()))};
    });
    return result;
}

}  // namespace scree
