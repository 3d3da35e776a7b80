#include "sim/liquid/advection/shear.hpp"
#include "sim/vector/targets.hpp"

// Highway includes this file again for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/liquid/advection/shear.cpp"
#include <hwy/foreach_target.h>

#include "sim/liquid/grid/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::liquid::HWY_NAMESPACE {
namespace {

constexpr int margin = Page::margin;
/// A side that could not pass all that it should carries up to this much on to the next row.
constexpr int most_remainder = 3 * one_cell;

using Shorts = hn::CappedTag<std::int16_t, chunk_size>;
using Vector = hn::Vec<Shorts>;
constexpr int columns_at_once = static_cast<int>(hn::MaxLanes(Shorts()));

HWY_INLINE Vector all(int value) {
    return hn::Set(Shorts(), static_cast<std::int16_t>(value));
}
HWY_INLINE Vector load(const std::int16_t& first) {
    return hn::LoadU(Shorts(), &first);
}
HWY_INLINE Vector within(Vector values, int limit) {
    return hn::Min(hn::Max(values, all(-limit)), all(limit));
}

/// The place of a row in its block, in half rows below the middle. Rows count from the lowest.
constexpr int tilting_of(int row) {
    return block_size - 1 - 2 * row;
}

/// Works out the whole cells that pass to the right between two strips, at side `x` of the strip at hand. Both
/// strips do this alike, so they can run on different threads.
HWY_INLINE void pass_border(const Page* before, const Page* after, int top, int x, Shear& shear) {
    int& remainder = shear.border_remainders[x / chunk_size];
    for (ShearedRow& row : shear.rows) row.bounds[x] = static_cast<std::int16_t>(x);
    if (before == nullptr || after == nullptr) return void(remainder = shear.dither);
    const int tilt = after->tilts[top / block_size][0];
#pragma GCC unroll 4
    for (int row = 0; row < block_size; ++row) {
        const int y = top + block_size - 1 - row;
        const int owed = std::exchange(remainder, shear.dither);
        const auto movers = static_cast<std::uint32_t>(shear.rows[row].movers.from(x - margin));
        const int room_before = std::countl_zero(before->wall[y] | bit(last_in_chunk - longest_step));
        const int room_after = std::countr_zero(after->wall[y] | bit(longest_step));
        if (movers == 0 || room_before == 0 || room_after == 0) continue;
        const int wanted = owed + after->fluxes[y][0] + tilt * tilting_of(row);
        const int flux = std::min(std::max(wanted >> unit_bits, -room_after), room_before);
        if ((movers >> (margin - flux - 2) & 0xF) != 0)
            remainder = std::min(std::max(wanted - flux * one_cell, -most_remainder), most_remainder);
        shear.rows[row].bounds[x] = static_cast<std::int16_t>(x - flux);
    }
}

HWY_INLINE Mask walled_sides(const Page& page, int y) {
    return page.wall[y] | page.wall[y] << 1;
}

HWY_INLINE void round_fluxes(const Page& page, int top, Shear& shear) {
    BlockRow walled;
    std::array<const Speeds*, block_size> fluxes;
    for (int row = 0, y = top + block_size - 1; row < block_size; ++row, --y) {
        walled[row] = walled_sides(page, y);
        fluxes[row] = &page.fluxes[y];
    }
    const bool has_walls = columns_of(walled) != 0;
    const Vector dither = all(shear.dither);
    for (int x = 0; x < chunk_size; x += columns_at_once) {
        const Vector tilt = load(page.tilts[top / block_size][x]);
        const Vector sides = hn::Iota(Shorts(), 0) + all(x);
        Vector remainder = load(shear.remainders[x]);
#pragma GCC unroll 4
        for (int row = 0; row < block_size; ++row) {
            const Vector flux = hn::SaturatedAdd(load((*fluxes[row])[x]), tilt * all(tilting_of(row)));
            Vector wanted = hn::SaturatedAdd(remainder, flux);
            if (has_walls) wanted = hn::IfThenElse(lanes_in(Shorts(), walled[row] >> x), dither, wanted);
            const Vector steps = within(hn::ShiftRight<unit_bits>(wanted), longest_step);
            hn::Store(sides - steps, Shorts(), &shear.rows[row].bounds[x]);
            remainder = wanted - hn::ShiftLeft<unit_bits>(steps);
        }
        hn::Store(remainder, Shorts(), &shear.remainders[x]);
    }
}

HWY_INLINE Vector counts_from(const ShearedRow& row, int x) {
    return load(row.bounds[x + 1]) - load(row.bounds[x]);
}

HWY_INLINE bool is_in_order(const ShearedRow& row) {
    Vector counts = all(0);
    for (int x = 0; x < chunk_size; x += columns_at_once) counts = hn::Or(counts, counts_from(row, x));
    return hn::AllFalse(Shorts(), counts < all(0));
}

/// Makes the bounds rise along the row. Those at walls and borders stay, so nothing passes a wall.
void restore_order(Mask walled, ShearedRow& row, Speeds& remainders) {
    Mask falling = 0;
    for (int x = 0; x < chunk_size; x += columns_at_once)
        falling |= bits_of(Shorts(), counts_from(row, x) < all(0)) << x;
    const auto old = row.bounds;
    const auto is_fixed = [&](int x) { return x == 0 || x == chunk_size || has_bit(walled, x); };
    Mask changed = 0;
    const auto move = [&](int x, std::int16_t bound) {
        row.bounds[x] = bound;
        changed |= bit(x);
    };
    for_each_bit(falling, [&](int x) {
        for (; x < chunk_size && row.bounds[x + 1] < row.bounds[x] && !is_fixed(x + 1); ++x)
            move(x + 1, row.bounds[x]);
        for (; x < chunk_size && row.bounds[x + 1] < row.bounds[x] && !is_fixed(x); --x)
            move(x, row.bounds[x + 1]);
    });
    for_each_bit(changed, [&](int x) {
        if (row.bounds[x] != old[x])
            remainders[x] = static_cast<std::int16_t>(std::clamp(
                remainders[x] + (row.bounds[x] - old[x]) * one_cell, -most_remainder, most_remainder));
    });
}

HWY_INLINE void read_sources(const Page& page, int y, ShearedRow& row) {
    std::array<Mask, 3> movers{};
    std::array<Mask, 3> plain{};
    for (int part = 0; part < 3; ++part) {
        if (const Page* each = page.neighbor({part - 1, 0})) {
            movers[part] = each->movers(y);
            plain[part] = each->plain[y];
        }
    }
    row.movers = {movers[0], movers[1], movers[2]};
    row.plain = {plain[0], plain[1], plain[2]};
}

HWY_INLINE void sort_groups(ShearedRow& row) {
    Mask only_air = 0;
    Mask only_plain = 0;
    if (row.plain.is_full()) {
        row.gets_only_air = 0;
        row.gets_only_plain = all_bits;
        return;
    }
#pragma GCC unroll 4
    for (int group = 0; group < chunk_size / columns_in_group; ++group) {
        const int low = row.bounds[std::size_t{columns_in_group} * group];
        const int span = row.bounds[std::size_t{columns_in_group} * (group + 1)] - low;
        const Mask sources = bit(span) - 1;
        const Mask is_known = bit_if(span <= chunk_size / 2, group);
        only_air |= (row.movers.from(low) & sources) == 0 ? is_known : 0;
        only_plain |= (~row.plain.from(low) & sources) == 0 ? is_known : 0;
    }
    row.gets_only_air = only_air;
    row.gets_only_plain = only_plain;
}

void shear_blocks(const Page& page, int top, Shear& shear) {
    round_fluxes(page, top, shear);
    for (int y = top + block_size; ShearedRow & row : shear.rows) read_sources(page, --y, row);
    pass_border(page.neighbor({-1, 0}), &page, top, 0, shear);
    pass_border(&page, page.neighbor({1, 0}), top, chunk_size, shear);
    for (int y = top + block_size; ShearedRow & row : shear.rows) {
        --y;
        if (!is_in_order(row)) restore_order(walled_sides(page, y), row, shear.remainders);
        assert(is_in_order(row));
        assert(row.bounds.front() >= -margin && row.bounds.back() <= chunk_size + margin);
        sort_groups(row);
    }
    // Air owes nothing to the liquid above it.
    for_each_bit(shear.rows.back().gets_only_air, [&](int group) HWY_ATTR {
        std::fill_n(&shear.remainders[std::size_t{columns_in_group} * group], columns_in_group, shear.dither);
    });
}

}  // namespace
}  // namespace scree::liquid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree::liquid {

HWY_EXPORT(shear_blocks);

void Shear::pass(const Page& page, int top) {
    assert(top % block_size == 0 && top < chunk_size);
    HWY_DYNAMIC_DISPATCH(shear_blocks)(page, top, *this);
}

}  // namespace scree::liquid
#endif
