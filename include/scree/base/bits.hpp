#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>

namespace scree {

/// A bit mask with one flag for each cell of a chunk's row or column. Bit 0 is the leftmost or topmost cell.
using Mask = std::uint64_t;
using MaskSquare = std::array<Mask, 64>;

inline constexpr Mask all_bits = ~Mask{0};

constexpr Mask bit(int index) {
    return Mask{1} << index;
}

constexpr Mask bit_if(bool condition, int index) {
    return static_cast<Mask>(condition) << index;
}

constexpr bool has_bit(Mask mask, int index) {
    return ((mask >> index) & 1U) != 0;
}

/// Returns a mask with the bits from `first` to `last` set, both included.
constexpr Mask bit_range(int first, int last) {
    assert(first >= 0 && first < 64 && last >= 0 && last < 64);
    return (all_bits << first) & (all_bits >> (63 - last));
}

constexpr int lowest_bit(Mask mask) {
    return std::countr_zero(mask);
}

constexpr int highest_bit(Mask mask) {
    assert(mask != 0);
    return 63 - std::countl_zero(mask);
}

/// Dilates a mask: sets every bit that is within `radius` of a set bit. `before` and `after` are the masks of
/// the neighboring chunks on the low and the high side, whose bits spread into this one too.
constexpr Mask widen(int radius, Mask before, Mask mask, Mask after) {
    Mask wide = mask;
    for (int by = 1; by <= radius; ++by)
        wide |= (mask << by) | (mask >> by) | (before >> (64 - by)) | (after << (64 - by));
    return wide;
}

template <class Visit>
constexpr void for_each_bit(Mask mask, Visit visit) {
    for (; mask != 0; mask &= mask - 1) visit(lowest_bit(mask));
}

constexpr Mask union_of(const MaskSquare& square) {
    Mask all = 0;
    for (const Mask mask : square) all |= mask;
    return all;
}

constexpr bool is_clear(const MaskSquare& square) {
    return union_of(square) == 0;
}

}  // namespace scree
