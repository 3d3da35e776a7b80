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

/// The end cells count as near anything, since the next chunk is not looked at.
void look_around(const View& view, int y, Candidates& found) {
    constexpr std::uint8_t first_burning = static_cast<int>(Mode::Burning) << Atom::stage_bits;
    constexpr std::uint8_t after_burning = first_burning + Atom::stage_mask + 1;
    Mask fuel = 0;
    Mask dousers = 0;
    for (int near = y - 1; near <= y + 1; ++near) {
        const Cells& cells = view.chunk({0, near >> chunk_bits}).cells;
        const std::uint8_t* row = cells.row(material_plane, near & last_in_chunk);
        const std::uint8_t* states = cells.row(state_plane, near & last_in_chunk);
        fuel |= rows::among(row, view.bands.fuels) &
                (rows::less_than(states, first_burning) | ~rows::less_than(states, after_burning));
        dousers |= rows::among(row, view.bands.dousers);
    }
    found.near_fuel = widen(1, all_bits, fuel, all_bits);
    found.near_douser = widen(1, all_bits, dousers, all_bits);
}

/// The shifted rows are wrong in their outer cell, which belongs to the next chunk.
Mask beside_lighter(const View& view, const std::uint8_t* row, int y) {
    const MaterialId left = view.chunk({-1, 0}).cells.material({last_in_chunk, y});
    const MaterialId right = view.chunk({1, 0}).cells.material({0, y});
    return (rows::less(row - 1, row) & ~bit(0)) | bit_if(left < row[0], 0) |
           (rows::less(row + 1, row) & ~bit(last_in_chunk)) | bit_if(right < row[last_in_chunk], last_in_chunk);
}

Candidates candidates_in_row(const View& view, int y) {
    const Bands& bands = view.bands;
    const Chunk& chunk = view.chunk(here);
    const std::uint8_t* row = chunk.cells.row(material_plane, y);
    const std::uint8_t* speeds = chunk.cells.row(fall_plane, y);
    const Mask empty = rows::equal_to(row, empty_id);
    if (empty == all_bits) return {};

    const Mask resting = rows::equal_to(speeds, fall::resting) & ~empty & chunk.awake[y];
    const Mask sliding =
        resting == 0 ? 0 : resting & rows::among(row, bands.sliding) & beside_lighter(view, row, y);
    const Mask gases = rows::less_than(row, bands.first_flyer) & ~empty;
    const Mask struck = rows::signed_less_than(speeds, 0);

    Mask acting = rows::among(row, bands.restless);
    if (!chunk.is_plain()) acting |= ~rows::equal_to(chunk.cells.row(state_plane, y), 0);
    Candidates found{.acting = acting, .moving = sliding | gases | struck};
    if ((acting & chunk.awake[y]) != 0) look_around(view, y, found);
    return found;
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
