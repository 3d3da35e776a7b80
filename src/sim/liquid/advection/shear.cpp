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

/// A row's place in its block, in half rows from the middle.
constexpr int tilting_of(int y) {
    return 2 * (y % block_size) - (block_size - 1);
}

/// The whole cells that pass to the right between two strips in a row. Both strips work this out alike, so they
/// can run on different threads.
HWY_INLINE int pass_border(const Page* before, const Page* after, int y, int dither, int& remainder) {
    const int owed = std::exchange(remainder, dither);
    if (before == nullptr || after == nullptr || (before->wall[y] >> last_in_chunk | (after->wall[y] & 1)) != 0)
        return 0;
    const Mask movers = before->movers(y) >> (chunk_size - margin) << margin |
                        after->movers(y) << (chunk_size - margin) >> margin;
    if (movers == 0) return 0;
    const int wanted = owed + after->fluxes[y][0] + after->tilts[y / block_size][0] * tilting_of(y);
    const int flux = std::clamp(wanted >> unit_bits, -std::min(longest_step, std::countr_zero(after->wall[y])),
                                std::min(longest_step, std::countl_zero(before->wall[y])));
    if ((movers >> (chunk_size / 2 - flux - 2) & 0xF) != 0)
        remainder = std::clamp(wanted - flux * one_cell, -most_remainder, most_remainder);
    return flux;
}

HWY_INLINE Mask walled_sides(const Page& page, int y) {
    return page.wall[y] | page.wall[y] << 1;
}

HWY_INLINE void round_fluxes(const Page& page, int top, Shear& shear) {
    for (int x = 0; x < chunk_size; x += columns_at_once) {
        const Vector tilt = load(page.tilts[top / block_size][x]);
        Vector remainder = load(shear.remainders[x]);
        for (int y = top + block_size; ShearedRow & row : shear.rows) {
            --y;
            const Vector flux = hn::SaturatedAdd(load(page.fluxes[y][x]), tilt * all(tilting_of(y)));
            const Vector wanted = hn::IfThenElse(lanes_in(Shorts(), walled_sides(page, y) >> x),
                                                 all(shear.dither), hn::SaturatedAdd(remainder, flux));
            const Vector steps = within(hn::ShiftRight<unit_bits>(wanted), longest_step);
            hn::Store(hn::Iota(Shorts(), static_cast<std::int16_t>(x)) - steps, Shorts(), &row.bounds[x]);
            remainder = wanted - hn::ShiftLeft<unit_bits>(steps);
        }
        hn::Store(remainder, Shorts(), &shear.remainders[x]);
    }
}

HWY_INLINE bool is_in_order(const ShearedRow& row) {
    Vector counts = all(0);
    for (int x = 0; x < chunk_size; x += columns_at_once)
        counts = hn::Or(counts, load(row.bounds[x + 1]) - load(row.bounds[x]));
    return hn::AllFalse(Shorts(), counts < all(0));
}

/// Makes the bounds rise along the row. Those at walls and borders stay, so nothing passes a wall.
void restore_order(Mask walled, ShearedRow& row, Speeds& remainders) {
    int last = row.bounds[0];
    for (int x = 1; x < chunk_size; ++x) {
        const int next_fixed = std::min(chunk_size, x + std::countr_zero(walled >> x));
        last = std::min<int>(std::max<int>(row.bounds[x], last), row.bounds[next_fixed]);
        if (last == row.bounds[x]) continue;
        remainders[x] = static_cast<std::int16_t>(
            std::clamp(remainders[x] + (last - row.bounds[x]) * one_cell, -most_remainder, most_remainder));
        row.bounds[x] = static_cast<std::int16_t>(last);
    }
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
    for (int y = top + block_size; ShearedRow & row : shear.rows) {
        auto& [on_left, on_right] = shear.border_remainders;
        row.bounds.front() =
            static_cast<std::int16_t>(-pass_border(page.neighbor({-1, 0}), &page, --y, shear.dither, on_left));
        row.bounds.back() = static_cast<std::int16_t>(
            chunk_size - pass_border(&page, page.neighbor({1, 0}), y, shear.dither, on_right));
        read_sources(page, y, row);
    }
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
