// The routines of plain_rows.hpp, compiled once for each vector target as the namespace `rows`.
#if defined(SCREE_ROWS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SCREE_ROWS_INL
#undef SCREE_ROWS_INL
#else
#define SCREE_ROWS_INL
#endif

#include <hwy/highway.h>

#include "sim/vector/plain_rows.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// A bit for each chosen lane.
template <class Tag>
HWY_INLINE Mask bits_of(Tag tag, hn::Mask<Tag> chosen) {
    std::array<std::uint8_t, sizeof(Mask)> bytes;
    hn::StoreMaskBits(tag, chosen, bytes.data());
    // A load that is wider than the store would have to wait for it.
    hwy::UnsignedFromSize<(hn::MaxLanes(Tag()) + 7) / 8> bits;
    hwy::CopyBytes<sizeof(bits)>(bytes.data(), &bits);
    return bits;
}

/// The lanes of a vector for which the low bits of `bits` are set.
template <class Tag>
HWY_INLINE auto lanes_in(Tag tag, Mask bits) {
    return hn::LoadMaskBits(tag, std::bit_cast<std::array<std::uint8_t, sizeof(Mask)>>(bits).data());
}

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

namespace rows = plain_rows;

#else

namespace rows {

using plain_rows::ConstRow;
using plain_rows::Row;

using Bytes = hn::CappedTag<std::uint8_t, 64>;
using SignedBytes = hn::RebindToSigned<Bytes>;

HWY_INLINE auto load(ConstRow bytes) {
    return hn::LoadU(Bytes(), bytes);
}

HWY_INLINE auto load_signed(ConstRow bytes) {
    return hn::BitCast(SignedBytes(), load(bytes));
}

/// Calls `test` for each vector of a row, and packs the results into one bit for each byte.
template <class Test>
HWY_INLINE Mask where(Test test) {
    Mask mask = 0;
    for (std::size_t x = 0; x < 64; x += hn::Lanes(Bytes())) {
#if HWY_TARGET == HWY_WASM
        // Highway's `StoreMaskBits` takes two multiplications on WebAssembly, which has one instruction for
        // this.
        mask |= Mask{wasm_i8x16_bitmask(test(x).raw)} << x;
#else
        mask |= bits_of(Bytes(), hn::RebindMask(Bytes(), test(x))) << x;
#endif
    }
    return mask;
}

/// Calls `change` for each vector in a row, with its part of `mask`.
template <class Change>
HWY_INLINE void for_each_vector(Mask mask, Change change) {
    for (std::size_t x = 0; x < 64; x += hn::Lanes(Bytes())) change(x, lanes_in(Bytes(), mask >> x));
}

template <class Replacement>
HWY_INLINE void replace_where(Mask mask, Row row, Replacement replacement) {
    if (mask == 0) return;
    for_each_vector(mask, [&](std::size_t x, auto chosen) HWY_ATTR {
        hn::StoreU(hn::IfThenElse(chosen, hn::BitCast(Bytes(), replacement(x)), load(row + x)), Bytes(),
                   row + x);
    });
}

HWY_INLINE Mask equal_to(ConstRow row, std::uint8_t value) {
    return where([&](std::size_t x) HWY_ATTR { return hn::Eq(load(row + x), hn::Set(Bytes(), value)); });
}

HWY_INLINE Mask less_than(ConstRow row, std::uint8_t limit) {
    return where([&](std::size_t x) HWY_ATTR { return hn::Lt(load(row + x), hn::Set(Bytes(), limit)); });
}

HWY_INLINE Mask signed_less_than(ConstRow row, std::int8_t limit) {
    return where([&](std::size_t x)
                     HWY_ATTR { return hn::Lt(load_signed(row + x), hn::Set(SignedBytes(), limit)); });
}

HWY_INLINE Mask equal(ConstRow a, ConstRow b) {
    return where([&](std::size_t x) HWY_ATTR { return hn::Eq(load(a + x), load(b + x)); });
}

HWY_INLINE Mask less(ConstRow a, ConstRow b) {
    return where([&](std::size_t x) HWY_ATTR { return hn::Lt(load(a + x), load(b + x)); });
}

/// Returns the bytes of a row that are in `set`, a table of 256 bits. A byte shuffle looks up 16 entries, so
/// the table's 32 bytes take two shuffles, and a third selects the bit.
HWY_INLINE Mask among(ConstRow row, const MaterialSet& set) {
    alignas(16) static constexpr std::array<std::uint8_t, 16> single_bits{1, 2, 4, 8, 16, 32, 64, 128};
    const Bytes tag;
    return where([&](std::size_t x) HWY_ATTR {
        const auto ids = load(row + x);
        const auto index = hn::And(hn::ShiftRight<3>(ids), hn::Set(tag, 15));
        const auto low = hn::TableLookupBytes(hn::LoadDup128(tag, set.bytes.data()), index);
        const auto high = hn::TableLookupBytes(hn::LoadDup128(tag, set.bytes.data() + 16), index);
        const auto wanted =
            hn::TableLookupBytes(hn::LoadDup128(tag, single_bits.data()), hn::And(ids, hn::Set(tag, 7)));
        return hn::TestBit(hn::IfThenElse(hn::TestBit(ids, hn::Set(tag, 128)), high, low), wanted);
    });
}

/// Swaps some columns of two rows, for any number of pairs of rows.
class Swapper {
public:
    HWY_INLINE explicit Swapper(Mask mask) {
        for_each_vector(mask, [&](std::size_t x, auto chosen) HWY_ATTR { chosen_[x / lane_count] = chosen; });
    }

    HWY_INLINE void swap(Row a, Row b) const {
        for (std::size_t x = 0; x < 64; x += lane_count) {
            const auto first = load(a + x);
            const auto second = load(b + x);
            hn::StoreU(hn::IfThenElse(chosen_[x / lane_count], second, first), Bytes(), a + x);
            hn::StoreU(hn::IfThenElse(chosen_[x / lane_count], first, second), Bytes(), b + x);
        }
    }

private:
    static constexpr std::size_t lane_count = hn::MaxLanes(Bytes());

    std::array<hn::Mask<Bytes>, 64 / lane_count> chosen_;
};

HWY_INLINE void fill_where(Mask mask, Row row, std::int8_t value) {
    replace_where(mask, row, [&](std::size_t) HWY_ATTR { return hn::Set(SignedBytes(), value); });
}

HWY_INLINE void add_where(Mask mask, Row row, std::uint8_t amount) {
    replace_where(mask, row,
                  [&](std::size_t x) HWY_ATTR { return hn::Add(load(row + x), hn::Set(Bytes(), amount)); });
}

HWY_INLINE void negate_where(Mask mask, Row row) {
    replace_where(mask, row, [&](std::size_t x) HWY_ATTR { return hn::Neg(load_signed(row + x)); });
}

HWY_INLINE void limit_where(Mask mask, Row row, ConstRow limits) {
    replace_where(mask, row, [&](std::size_t x) HWY_ATTR { return hn::Min(load(row + x), load(limits + x)); });
}

HWY_INLINE void increment_where(Mask mask, Row row, std::int8_t low, std::int8_t high) {
    const SignedBytes tag;
    replace_where(mask, row, [&](std::size_t x) HWY_ATTR {
        const auto more = hn::SaturatedAdd(load_signed(row + x), hn::Set(tag, 1));
        return hn::Min(hn::Max(more, hn::Set(tag, low)), hn::Set(tag, high));
    });
}

}  // namespace rows

#endif

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
