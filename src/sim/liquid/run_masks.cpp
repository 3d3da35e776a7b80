#include "sim/liquid/runs.hpp"
#include "sim/rules/rules.hpp"
#include "sim/vector/targets.hpp"
#include "sim/wake.hpp"

// Highway includes this file again for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/liquid/run_masks.cpp"
#include <hwy/foreach_target.h>

#include "sim/vector/cell_rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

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
    transpose(starts);
    return starts;
}

Mask starts_under(const Cells& upper, const Cells& cells, const Bands& bands) {
    return ~rows::equal(cells.row(material_plane, 0), upper.row(material_plane, last_in_chunk)) |
           (falling_in(cells, 0, bands) ^ falling_in(upper, last_in_chunk, bands));
}

/// Those of `cells` that are beside air, or beside something at rest that is no liquid.
Mask beside_banks(const Grid& grid, const Chunk& chunk, int y, Mask cells, const Bands& bands) {
    if (cells == 0) return 0;
    const auto is_bank = [&](int side, int x) {
        const Cells& beyond = grid.chunk(chunk.position + Point{side, 0}).cells;
        const MaterialId id = beyond.material({x, y});
        return bands.is_airy(id) || (!bands.is_liquid(id) && beyond.fall({x, y}) <= fall::resting);
    };
    const Mask banks = ~rows::among(chunk.cells.row(material_plane, y), bands.liquids) &
                       (rows::less_than(chunk.cells.row(material_plane, y), bands.first_loose) |
                        rows::signed_less_than(chunk.cells.row(fall_plane, y), fall::sinking));
    // The next chunk is seldom in the cache, so it is read only where it decides.
    const Mask inside = cells & (banks << 1 | banks >> 1);
    const Mask open = cells & ~inside;
    return inside | bit_if(has_bit(open, 0) && is_bank(-1, last_in_chunk), 0) |
           bit_if(has_bit(open, last_in_chunk) && is_bank(1, 0), last_in_chunk);
}

/// The drops that are gliding over their own liquid with air on both sides.
Mask skaters_in(const Cells& cells, int y, const Bands& bands) {
    if (y < 0 || y >= last_in_chunk) return 0;
    const std::uint8_t* materials = cells.row(material_plane, y);
    const Mask airy = rows::less_than(materials, bands.first_loose);
    return rows::among(materials, bands.liquids) & (airy << 1) & (airy >> 1) &
           rows::equal(materials, cells.row(material_plane, y + 1)) &
           ~rows::equal_to(cells.row(heading_plane, y), 0) &
           rows::equal_to(cells.row(fall_plane, y), fall::resting);
}

/// A skater wakes the surface under it all across a lake, but changes no level until it stops.
Mask awake_for_skaters(const Grid& grid, const Chunk& chunk, int y, const Bands& bands) {
    constexpr int trail = wake_radius + 2 * skating_speed;
    const auto over = [&](int side) HWY_ATTR {
        return skaters_in(grid.chunk(chunk.position + Point{side, 0}).cells, y - 1, bands);
    };
    return skaters_in(chunk.cells, y, bands) | widen(trail, over(-1), over(0), over(1));
}

MaskSquare seeds_in(Grid& grid, Chunk& chunk, const Bands& bands) {
    // With this many atoms sinking in a chunk, its drops are too small and brief to level.
    constexpr int churning = 48;
    const Cells& upper_chunk = grid.chunk(chunk.position + above).cells;
    MaskSquare seeds{};
    MaskSquare surfaces{};
    int sinking = 0;
    for (Mask left = chunk.awake_rows; left != 0; left &= left - 1) {
        const int y = lowest_bit(left);
        const std::uint8_t* materials = chunk.cells.row(material_plane, y);
        const std::uint8_t* speeds = chunk.cells.row(fall_plane, y);
        const Mask still = chunk.awake[y] & rows::signed_less_than(speeds, fall::slowest) &
                           rows::among(materials, bands.liquids);
        if (still == 0) continue;
        const Cells& upper = y == 0 ? upper_chunk : chunk.cells;
        const int upper_y = (y - 1) & last_in_chunk;
        const std::uint8_t* over = upper.row(material_plane, upper_y);
        const Mask over_sinking = rows::equal_to(upper.row(fall_plane, upper_y), fall::sinking);
        surfaces[y] = still & rows::less_than(over, bands.first_loose);
        const Mask tops = (~rows::equal(materials, over) & ~over_sinking) | falling_in(upper, upper_y, bands);
        seeds[y] = surfaces[y] | (still & tops) | beside_banks(grid, chunk, y, still & ~tops, bands);
        if (surfaces[y] != 0) {
            const Mask idle = surfaces[y] & awake_for_skaters(grid, chunk, y, bands);
            surfaces[y] &= ~idle;
            seeds[y] &= ~idle;
        }
        sinking += std::popcount(rows::equal_to(speeds, fall::sinking));
    }
    if (sinking >= churning) {
        for (int y = 0; y < chunk_size; ++y)
            chunk.dirty[y] |= std::exchange(seeds[y], surfaces[y]) & ~surfaces[y];
        grid.note_dirty(chunk);
    }
    if (!is_clear(seeds)) transpose(seeds);
    return seeds;
}

}  // namespace
}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(starts_in);
HWY_EXPORT(starts_under);
HWY_EXPORT(seeds_in);

Mask seam_starts(const Cells& upper, const Cells& cells, const Bands& bands) {
    return HWY_DYNAMIC_DISPATCH(starts_under)(upper, cells, bands);
}

MaskSquare run_starts(const Cells& cells, const Bands& bands) {
    return HWY_DYNAMIC_DISPATCH(starts_in)(cells, bands);
}

MaskSquare find_seeds(Grid& grid, Chunk& chunk, const Bands& bands) {
    return HWY_DYNAMIC_DISPATCH(seeds_in)(grid, chunk, bands);
}

}  // namespace scree
#endif
