#include <algorithm>
#include <functional>

#include "scree/geometry/shapes.hpp"

namespace scree {

namespace {

/// Combines each cell with those up to `radius` away along its row, and then along its column. The bitmap is
/// taken as one long row, so cells within `radius` of its sides may meet those of the other side.
void combine_around(Bitmap& bitmap, int radius, auto combine) {
    const std::span cells = bitmap.values();
    for (const int stride : {1, bitmap.size().x}) {
        const std::vector before(cells.begin(), cells.end());
        for (int shift = stride; shift <= radius * stride; shift += stride) {
            std::ranges::transform(cells, std::span(before).subspan(shift), cells.begin(), combine);
            std::ranges::transform(cells.subspan(shift), before, cells.begin() + shift, combine);
        }
    }
}

}  // namespace

Bitmap with_gaps_closed(const Bitmap& bitmap, int radius) {
    const Point margin{radius, radius};
    Bitmap padded(bitmap.size() + margin * 2);
    bitmap.bounds().for_each([&](Point cell) { padded[cell + margin] = bitmap[cell] != 0 ? 1 : 0; });
    combine_around(padded, radius, std::bit_or<std::uint8_t>());
    combine_around(padded, radius, std::bit_and<std::uint8_t>());
    Bitmap closed(bitmap.size());
    closed.bounds().for_each([&](Point cell) { closed[cell] = padded[cell + margin]; });
    return closed;
}

}  // namespace scree
