// What the shear brings to the columns of a strip, with a lane for each column. It is compiled once for each
// vector target.

#include "sim/liquid/advection/shear.hpp"
#include "sim/liquid/grid/lanes-inl.hpp"

#if defined(SCREE_INTAKE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SCREE_INTAKE_INL
#undef SCREE_INTAKE_INL
#else
#define SCREE_INTAKE_INL
#endif

HWY_BEFORE_NAMESPACE();
namespace scree::liquid::HWY_NAMESPACE::stacking {

using Integers = hn::CappedTag<int, columns_in_group>;
using Vector = hn::Vec<Integers>;
using Chosen = hn::Mask<Integers>;
inline constexpr Integers integers;
inline constexpr int columns_at_once = static_cast<int>(hn::MaxLanes(integers));

HWY_INLINE Vector all(int value) {
    return hn::Set(integers, value);
}
HWY_INLINE Vector load(const int* values) {
    return hn::LoadU(integers, values);
}
HWY_INLINE Vector load(const std::int16_t* values) {
    return hn::PromoteTo(integers, hn::LoadU(hn::Rebind<std::int16_t, Integers>(), values));
}
HWY_INLINE Vector within(Vector values, int low, int high) {
    return hn::Min(hn::Max(values, all(low)), all(high));
}

/// The atoms that each column of a vector gets from four rows, numbered from 0. The rows count from the lowest.
struct Intake {
    std::array<Vector, block_size> starts;  ///< the number of the first atom from each row
    /// What to add to the number of an atom from each row for the column that it comes from.
    std::array<Vector, block_size> columns;
    Vector count;

    HWY_INLINE void add(int row, Vector from, Vector more) {
        starts[row] = row == 0 ? all(0) : count;
        columns[row] = from - starts[row];
        count = starts[row] + more;
    }

    /// Picks, for the atom with this number in each column, the value of the row that it comes from.
    HWY_INLINE Vector pick(const std::array<Vector, block_size>& by_row, Vector index) const {
        Vector value = by_row[0];
        for (int row = 1; row < block_size; ++row)
            value = hn::IfThenElse(starts[row] > index, value, by_row[row]);
        return value;
    }
};

/// What decides where the atom from each cell of a row, or of its margins, is stacked. A cell's value has these
/// flags, and its vertical velocity in the bits over them.
class Traits {
public:
    enum Flag : std::uint8_t { moves = 1, is_loose = 2, is_film = 4, is_bubble_or_ghost = 8 };
    static constexpr int flag_bits = 4;

    HWY_INLINE Traits(const std::array<const Page*, 3>& parts, int y) : parts_(parts), y_(y) {}

    /// Reads the cells from `first` to before `end`. Calls must go from left to right.
    HWY_INLINE void read(int first, int end) {
        for (next_ = std::max(next_, first & -columns_at_once); next_ < end; next_ += columns_at_once) {
            const Page* page = parts_[(next_ >> chunk_bits) + 1];
            hn::Store(page != nullptr ? read_vector(*page, next_ & last_in_chunk) : all(0), integers,
                      &values_[next_ + Page::margin]);
        }
    }

    HWY_INLINE Vector at(Vector columns) const {
        return hn::GatherIndex(integers, values_.data(), columns + all(Page::margin));
    }

    HWY_INLINE static Chosen has(Vector traits, Flag flag) { return hn::TestBit(traits, all(flag)); }

private:
    HWY_INLINE Vector read_vector(const Page& page, int x) const {
        const auto flag = [&](Mask cells, Flag value) HWY_ATTR {
            return hn::IfThenElseZero(lanes_in(integers, cells >> x), all(value));
        };
        const auto blocks = hn::IndicesFromVec(integers, hn::ShiftRight<2>(hn::Iota(integers, 0)));
        Vector rises = hn::TableLookupLanes(load(&page.block_rises[y_][x / block_size]), blocks);
        if (const Mask own = page.has_own_rise[y_]; own != 0)
            rises = hn::IfThenElse(lanes_in(integers, own >> x), load(&page.own_rises[y_][x]), rises);
        return hn::ShiftLeft<flag_bits>(rises) + flag(page.movers(y_), moves) + flag(page.loose[y_], is_loose) +
               flag(page.films[y_], is_film) +
               flag(page.ghosts[y_] | page.tile->bubbles[y_], is_bubble_or_ghost);
    }

    const std::array<const Page*, 3>& parts_;
    int y_;
    int next_ = -Page::margin;
    alignas(64) std::array<int, chunk_size + 2 * Page::margin> values_;
};

}  // namespace scree::liquid::HWY_NAMESPACE::stacking
HWY_AFTER_NAMESPACE();

#endif
