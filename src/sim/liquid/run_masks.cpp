#include "sim/liquid/runs.hpp"
#include "sim/vector/targets.hpp"

// Highway includes this file again for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/liquid/run_masks.cpp"
#include <hwy/foreach_target.h>

#include "sim/vector/rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

Mask falling_in(const Cells& cells, int y, const Bands& bands) {
    return ~rows::less_than(cells.row(material_plane, y), bands.first_loose) &
           ~rows::signed_less_than(cells.row(fall_plane, y), fall::slowest);
}

MaskSquare starts_in(const Cells& cells, const Bands& bands) {
    MaskSquare starts{};
    Mask falling_above = 0;
    for (int y = 0; y < chunk_size; ++y) {
        const Mask falling = falling_in(cells, y, bands);
        if (y > 0)
            starts[y] = ~rows::equal(cells.row(material_plane, y), cells.row(material_plane, y - 1)) |
                        (falling ^ falling_above);
        falling_above = falling;
    }
    return starts;
}

Mask starts_under(const Cells& upper, const Cells& cells, const Bands& bands) {
    return ~rows::equal(cells.row(material_plane, 0), upper.row(material_plane, last_in_chunk)) |
           (falling_in(cells, 0, bands) ^ falling_in(upper, last_in_chunk, bands));
}

StillLiquid still_liquid_in(const Chunk& chunk, const Cells& upper, const Bands& bands) {
    StillLiquid found;
    for (Mask left = chunk.awake_rows; left != 0; left &= left - 1) {
        const int y = lowest_bit(left);
        const Mask liquid = rows::among(chunk.cells.row(material_plane, y), bands.liquids) & chunk.awake[y];
        if (liquid == 0) continue;
        const std::uint8_t* speeds = chunk.cells.row(fall_plane, y);
        const std::uint8_t* over = (y == 0 ? upper : chunk.cells).row(material_plane, (y - 1) & last_in_chunk);
        found.cells[y] = liquid & rows::signed_less_than(speeds, fall::slowest);
        found.surfaces[y] = found.cells[y] & rows::less_than(over, bands.first_loose);
        found.sinking += std::popcount(rows::equal_to(speeds, fall::sinking));
    }
    return found;
}

}  // namespace
}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(starts_in);
HWY_EXPORT(starts_under);
HWY_EXPORT(still_liquid_in);

Mask seam_starts(const Cells& upper, const Cells& cells, const Bands& bands) {
    return HWY_DYNAMIC_DISPATCH(starts_under)(upper, cells, bands);
}

MaskSquare run_starts(const Cells& cells, const Bands& bands) {
    return HWY_DYNAMIC_DISPATCH(starts_in)(cells, bands);
}

StillLiquid find_still_liquid(const Chunk& chunk, const Cells& upper, const Bands& bands) {
    return HWY_DYNAMIC_DISPATCH(still_liquid_in)(chunk, upper, bands);
}

}  // namespace scree
#endif
