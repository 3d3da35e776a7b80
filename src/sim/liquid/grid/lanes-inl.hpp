// Loops over the MAC grid, compiled once for each vector target. A kernel is written once, as a generic lambda.
// It runs on whole vectors in the first layer, and on vectors of one lane for the sparse faces.
//
// The result must not depend on the vector width. So kernels never fuse a multiplication with an addition, and
// they add to a MAC cell only in an order that the loops below fix.

#include "sim/liquid/grid/mac_grid.hpp"
#include "sim/vector/rows-inl.hpp"

#if defined(SCREE_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SCREE_LANES_INL
#undef SCREE_LANES_INL
#else
#define SCREE_LANES_INL
#endif

HWY_BEFORE_NAMESPACE();
namespace scree::liquid::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
namespace rows = scree::HWY_NAMESPACE::rows;
using scree::HWY_NAMESPACE::bits_of;
using scree::HWY_NAMESPACE::lanes_in;

/// Makes, loads and stores vectors of up to `Most` floats.
template <std::size_t Most>
struct Lanes {
    using Tag = hn::CappedTag<float, Most>;
    using Vector = hn::Vec<Tag>;
    static constexpr int count = static_cast<int>(hn::MaxLanes(Tag()));

    HWY_INLINE Vector operator()(float value) const { return hn::Set(Tag(), value); }
    HWY_INLINE Vector operator()(const Field& field, int index) const {
        return hn::LoadU(Tag(), &field[index]);
    }
    HWY_INLINE void set(Field& field, int index, Vector value) const {
        // Highway's own store may alias anything, so the address of every field would be read again after it.
        if constexpr (count == 1) {
            field[index] = hn::GetLane(value);
        } else {
            using Floats [[gnu::vector_size(sizeof(Vector)), gnu::aligned(alignof(float))]] = float;
            *reinterpret_cast<Floats*>(&field[index]) = __builtin_bit_cast(Floats, value);
        }
    }
    HWY_INLINE void add(Field& field, int index, Vector value) const {
        set(field, index, (*this)(field, index) + value);
    }

    /// 1 where a value is above zero, and 0 elsewhere. Kernels keep conditions as such factors.
    HWY_INLINE Vector positive(Vector value) const {
        return hn::IfThenElseZero(value > hn::Zero(Tag()), (*this)(1));
    }
    /// `yes` where a condition is above zero, and `no` elsewhere.
    HWY_INLINE Vector choose(Vector condition, Vector yes, Vector no) const {
        return hn::IfThenElse(condition > hn::Zero(Tag()), yes, no);
    }
    /// The quotient, for a divisor that is not negative. It is 0 where both are.
    HWY_INLINE Vector ratio(Vector dividend, Vector divisor) const {
        return dividend / hn::Max(divisor, (*this)(1e-12F));
    }
};

using WideLanes = Lanes<segment_size>;
using OneLane = Lanes<1>;

/// Rounds values to the nearest whole numbers, which end in the low 16 bits of their lanes. Adding this
/// constant leaves a float no bits for a fraction, and costs less than Highway's conversion, which must look
/// for overflow.
template <class Tag>
HWY_INLINE auto rounded_bits(Tag tag, hn::Vec<Tag> values) {
    return hn::BitCast(hn::RebindToUnsigned<Tag>(), values + hn::Set(tag, 3 << 22));
}

/// A bit for each MAC cell of a segment at which a field is above zero.
HWY_INLINE Mask positive_in(const Field& field, int first) {
    Mask found = 0;
    for (int column = 0; column < segment_size; column += WideLanes::count)
        found |= bits_of(WideLanes::Tag(), WideLanes()(field, first + column) > WideLanes()(0)) << column;
    return found;
}

/// Chooses among the cells of a vector whose lanes each hold the bytes of several cells of one plane.
template <class Tag>
class CellMask {
public:
    using Vector = hn::Vec<Tag>;

    CellMask() = default;
#if HWY_TARGET == HWY_SCALAR
    explicit CellMask(Mask cells) {
        std::array<std::uint8_t, sizeof(Vector)> bytes;
        for (int x = 0; x < std::ssize(bytes); ++x) bytes[x] = has_bit(cells, x) ? UINT8_MAX : 0;
        chosen_ = std::bit_cast<Vector>(bytes);
    }

    Vector select(Vector yes, Vector no) const { return hn::Or(keep(yes), hn::AndNot(chosen_, no)); }
    Vector keep(Vector values) const { return hn::And(chosen_, values); }

private:
    Vector chosen_;
#else
    HWY_INLINE explicit CellMask(Mask cells) : chosen_(lanes_in(Bytes(), cells)) {}

    HWY_INLINE Vector select(Vector yes, Vector no) const {
        return hn::BitCast(Tag(), hn::IfThenElse(chosen_, hn::BitCast(Bytes(), yes), hn::BitCast(Bytes(), no)));
    }
    /// Sets the other cells to zero.
    HWY_INLINE Vector keep(Vector values) const {
        return hn::BitCast(Tag(), hn::IfThenElseZero(chosen_, hn::BitCast(Bytes(), values)));
    }

private:
    using Bytes = hn::Repartition<std::uint8_t, Tag>;

    hn::Mask<Bytes> chosen_;
#endif
};

template <class Tag>
HWY_INLINE hn::Vec<Tag> load_cells(Tag tag, const std::uint8_t* first) {
    return hn::LoadU(tag, reinterpret_cast<const hn::TFromD<Tag>*>(first));
}

/// Vectors that have two cells in each lane.
using CellPairs = hn::CappedTag<std::uint16_t, chunk_size / 2>;
inline constexpr int cells_in_pairs = 2 * static_cast<int>(hn::MaxLanes(CellPairs()));

HWY_INLINE void store_cells(hn::Vec<CellPairs> values, const CellMask<CellPairs>& chosen, std::uint8_t* first) {
    hn::StoreU(chosen.select(values, load_cells(CellPairs(), first)), CellPairs(),
               reinterpret_cast<std::uint16_t*>(first));
}

/// Transposes each square of 2 x 2 bytes. That turns two planes into the 16-bit values of the even and of the
/// odd cells, or the reverse.
HWY_INLINE std::array<hn::Vec<CellPairs>, 2> transpose_bytes(hn::Vec<CellPairs> first,
                                                             hn::Vec<CellPairs> second) {
    const auto low = hn::Set(CellPairs(), UINT8_MAX);
    return {hn::Or(hn::And(first, low), hn::ShiftLeft<8>(second)),
            hn::Or(hn::ShiftRight<8>(first), hn::AndNot(low, second))};
}

/// A count of cells for each block of a segment. It counts four bits at a time.
class BlockCounts {
public:
    BlockCounts() = default;
    HWY_INLINE explicit BlockCounts(const BlockRow& rows) {
        if ((rows[0] & rows[1] & rows[2] & rows[3]) == all_bits)
            even_ = odd_ = 0x0101'0101'0101'0101 * block_area;
        else
            for (const Mask row : rows) add(row);
    }

    /// Counts these cells of one row. No count may pass 255.
    HWY_INLINE void add(Mask cells) {
        cells -= cells >> 1 & 0x5555'5555'5555'5555;
        cells = (cells & 0x3333'3333'3333'3333) + (cells >> 2 & 0x3333'3333'3333'3333);
        even_ += cells & 0x0f0f'0f0f'0f0f'0f0f;
        odd_ += cells >> 4 & 0x0f0f'0f0f'0f0f'0f0f;
    }

    /// The counts of the blocks from `column` on.
    HWY_INLINE WideLanes::Vector at(int column) const {
#if HWY_TARGET == HWY_SCALAR
        return WideLanes()(
            static_cast<float>((column % 2 == 0 ? even_ : odd_) >> (column / 2 * 8) & UINT8_MAX));
#else
        const hn::Full128<std::uint64_t> words;
        const hn::Full128<std::uint8_t> bytes;
        const auto part = [&](Mask counts) HWY_ATTR {
            return hn::BitCast(bytes, hn::Set(words, counts >> (column / 2 * 8)));
        };
        alignas(16) std::array<std::uint8_t, segment_size> counts;
        hn::Store(hn::InterleaveLower(part(even_), part(odd_)), bytes, counts.data());
        const hn::RebindToSigned<WideLanes::Tag> integers;
        return hn::ConvertTo(
            WideLanes::Tag(),
            hn::PromoteTo(integers, hn::Load(hn::Rebind<std::uint8_t, WideLanes::Tag>(), counts.data())));
#endif
    }

private:
    Mask even_ = 0;  ///< a byte for each block
    Mask odd_ = 0;
};

/// Calls `kernel(lanes, mac, column)` for the MAC cells of one segment.
template <class Kernel>
HWY_INLINE void for_each_column(int first, Kernel kernel) {
    for (int column = 0; column < segment_size; column += WideLanes::count)
        kernel(WideLanes(), first + column, column);
}

/// Calls `kernel(first)`, on any threads, with the first MAC cell of each segment that starts before `end`.
template <class Kernel>
HWY_INLINE void for_each_segment(const MacGrid& grid, int end, Kernel kernel) {
    for_each_batch(grid.workers, end / segment_size - 1, MacGrid::batch_size,
                   [&](std::size_t first, std::size_t last) HWY_ATTR {
                       // The compiler can keep what a copy has captured in registers.
                       const Kernel own = kernel;
                       while (first < last) own(static_cast<int>(++first) * segment_size);
                   });
}

/// The same for all segments but the two empty ones.
template <class Kernel>
HWY_INLINE void for_each_segment(const MacGrid& grid, Kernel kernel) {
    for_each_segment(grid, grid.size() - segment_size, kernel);
}

/// Calls `kernel(lanes, mac)` for all MAC cells, on any threads.
template <class Kernel>
HWY_INLINE void for_each_cell(const MacGrid& grid, Kernel kernel) {
    for_each_segment(grid, [kernel](int first) HWY_ATTR {
        for (int mac = first; mac < first + segment_size; mac += WideLanes::count) kernel(WideLanes(), mac);
    });
}

/// The same in order, for a kernel that adds to a total.
template <class Kernel>
HWY_INLINE void for_each_cell_in_order(const MacGrid& grid, Kernel kernel) {
    for (int mac = segment_size, end = grid.size() - segment_size; mac < end; mac += WideLanes::count)
        kernel(WideLanes(), mac);
}

template <Axis Which>
using AxisConstant = std::integral_constant<Axis, Which>;

/// Calls `kernel(lanes, face, low, high, axis)` for all faces, open or not, on any threads.
template <class Kernel>
HWY_INLINE void for_each_face(const MacGrid& grid, Kernel kernel) {
    const int size = grid.size();
    for_each_segment(grid, grid.first_layer_end, [&grid, size, kernel](int first) HWY_ATTR {
        const int to_above = grid.segment_of(first).above - first;
        for (int mac = first; mac < first + segment_size; mac += WideLanes::count) {
            kernel(WideLanes(), mac, mac - 1, mac, AxisConstant<horizontal>());
            kernel(WideLanes(), size + mac, mac + to_above, mac, AxisConstant<vertical>());
        }
    });
    for_each_batch(grid.workers, grid.sparse_faces.size(), segment_size * MacGrid::batch_size,
                   [&](std::size_t first, std::size_t end) HWY_ATTR {
                       for (std::size_t index = first; index < end; ++index) {
                           const SparseFace& face = grid.sparse_faces[index];
                           kernel(OneLane(), grid.sparse_face(index), face.low, face.high, face.axis);
                       }
                   });
}

template <Side Which>
using SideConstant = std::integral_constant<Side, Which>;

/// Sums over the faces of each MAC cell of a segment. `kernel(lanes, mac, side, face, other, add)` is called
/// for each face, and calls `add(index, value)` to add to the field of that index in `sums`. If the sums over
/// the dense faces are known to be zero, `has_terms` spares those.
template <std::size_t Count, class Kernel>
HWY_INLINE void sum_over_sides(const MacGrid& grid, int first, const std::array<Field*, Count>& sums,
                               Kernel kernel, bool has_terms = true) {
    const int size = grid.size();
    const Segment& segment = grid.segment_of(first);
    const bool has_dense_faces = has_terms && first < grid.first_layer_end;
    for_each_column(first, [&](auto lanes, int mac, int column) HWY_ATTR {
        std::array<WideLanes::Vector, Count> totals;
        totals.fill(lanes(0));
        const auto add = [&](std::size_t index, WideLanes::Vector value)
                             HWY_ATTR { totals[index] = totals[index] + value; };
        if (has_dense_faces) {
            kernel(lanes, mac, SideConstant<up>(), size + mac, segment.above + column, add);
            kernel(lanes, mac, SideConstant<left>(), mac, mac - 1, add);
            kernel(lanes, mac, SideConstant<right>(), mac + 1, mac + 1, add);
            kernel(lanes, mac, SideConstant<down>(), size + segment.beneath + column, segment.beneath + column,
                   add);
        }
        for (std::size_t index = 0; index < Count; ++index) lanes.set(*sums[index], mac, totals[index]);
    });
    for (const SparseSide each : grid.sparse_sides[first / segment_size])
        kernel(OneLane(), each.mac, each.side, each.face, each.other,
               [&](std::size_t sum, OneLane::Vector value)
                   HWY_ATTR { OneLane().add(*sums[sum], each.mac, value); });
}

}  // namespace scree::liquid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
