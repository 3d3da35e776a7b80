#include "sim/candidates.hpp"

#include "sim/vector/targets.hpp"

// Highway includes this file again for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/candidates.cpp"
#include <hwy/foreach_target.h>

#include "sim/vector/rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

Candidates candidates_in_row(const View& view, int y) {
    const Bands& bands = view.bands;
    const Chunk& chunk = view.chunk(here);
    const std::uint8_t* row = chunk.cells.row(material_plane, y);
    const std::uint8_t* speeds = chunk.cells.row(fall_plane, y);
    const Mask empty = rows::equal_to(row, empty_id);
    if (empty == all_bits) return {};

    // The shifted rows are wrong in their outer cell, which belongs to the next chunk.
    const MaterialId left = view.chunk({-1, 0}).cells.material({last_in_chunk, y});
    const MaterialId right = view.chunk({1, 0}).cells.material({0, y});
    const Mask beside_lighter = (rows::less(row - 1, row) & ~bit(0)) | bit_if(left < row[0], 0) |
                                (rows::less(row + 1, row) & ~bit(last_in_chunk)) |
                                bit_if(right < row[last_in_chunk], last_in_chunk);
    const Mask sliding =
        rows::among(row, bands.sliding) & rows::equal_to(speeds, fall::resting) & beside_lighter;
    const Mask gases = rows::less_than(row, bands.first_flyer) & ~empty;
    const Mask struck = rows::signed_less_than(speeds, 0);

    Mask acting = rows::among(row, bands.restless);
    if (!chunk.is_plain()) acting |= ~rows::equal_to(chunk.cells.row(state_plane, y), 0);
    return {.acting = acting, .moving = sliding | gases | struck};
}

}  // namespace
}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(candidates_in_row);

Candidates find_candidates(const View& view, int y) {
    return HWY_DYNAMIC_DISPATCH(candidates_in_row)(view, y);
}

}  // namespace scree
#endif
