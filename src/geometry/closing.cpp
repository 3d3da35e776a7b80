#include "scree/geometry/shapes.hpp"

namespace scree {

namespace {

/// Gives each cell the value `wanted` if any cell within `radius` along `axis` has it.
Bitmap dilated(const Bitmap& bitmap, std::uint8_t wanted, Point axis, int radius) {
    Bitmap result = bitmap;
    const Point across{axis.y, axis.x};
    const int length = axis.x != 0 ? bitmap.size().x : bitmap.size().y;
    const int lines = axis.x != 0 ? bitmap.size().y : bitmap.size().x;
    for (int line = 0; line < lines; ++line) {
        int reached = INT32_MIN;
        for (int i = -2 * radius; i < length; ++i) {
            if (bitmap.at(across * line + axis * (i + radius)) == wanted) reached = i + 2 * radius;
            if (i >= 0 && i <= reached) result[across * line + axis * i] = wanted;
        }
    }
    return result;
}

}  // namespace

Bitmap with_gaps_closed(const Bitmap& bitmap, int radius) {
    const Point margin{radius, radius};
    Bitmap padded(bitmap.size() + margin * 2);
    bitmap.bounds().for_each([&](Point cell) { padded[cell + margin] = bitmap[cell] != 0 ? 1 : 0; });
    for (const std::uint8_t wanted : {std::uint8_t{1}, std::uint8_t{0}})
        padded = dilated(dilated(padded, wanted, {1, 0}, radius), wanted, {0, 1}, radius);
    Bitmap closed(bitmap.size());
    closed.bounds().for_each([&](Point cell) { closed[cell] = padded[cell + margin]; });
    return closed;
}

}  // namespace scree
