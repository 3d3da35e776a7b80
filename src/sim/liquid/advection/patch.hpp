#pragma once

#include "sim/liquid/advection/scratch_buffer.hpp"

namespace scree::liquid {

/// The 7 x 7 cells around one, as a byte for each row.
using Patch = std::uint64_t;
inline constexpr int patch_radius = 3;

constexpr int bit_in_patch(Point offset) {
    return (offset.y + patch_radius) * 8 + offset.x + patch_radius;
}

/// A row that `mask_of` gives for a page, or for one of those around it. It is all set where there is no page.
Mask row_of(const Page& page, int step_across, int y, auto mask_of) {
    const Page* other = page.neighbor({step_across, y >> chunk_bits});
    return other != nullptr ? mask_of(*other, y & last_in_chunk) : all_bits;
}

Patch patch_around(const Page& page, Point cell, auto mask_of) {
    constexpr Mask width = bit_range(0, 2 * patch_radius);
    const Point corner = cell - Point{patch_radius, patch_radius};
    Patch patch = 0;
    if (Rect{0, 0, chunk_size, chunk_size}.grown(-patch_radius).contains(cell)) {
        for (int row = 0; row <= 2 * patch_radius; ++row)
            patch |= (mask_of(page, corner.y + row) >> corner.x & width) << (8 * row);
        return patch;
    }
    for (int row = 0, y = corner.y; row <= 2 * patch_radius; ++row, ++y) {
        const Mask own = row_of(page, 0, y, mask_of);
        Mask cells = corner.x < 0 ? own << -corner.x | row_of(page, -1, y, mask_of) >> (chunk_size + corner.x)
                                  : own >> corner.x;
        if (cell.x + patch_radius > last_in_chunk)
            cells |= row_of(page, 1, y, mask_of) << (chunk_size - corner.x);
        patch |= (cells & width) << (8 * row);
    }
    return patch;
}

inline constexpr auto wall_row = [](const Page& page, int y) { return page.wall[y]; };

}  // namespace scree::liquid
