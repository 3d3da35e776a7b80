#pragma once

#include "sim/liquid/advection/scratch_buffer.hpp"

namespace scree::liquid {

// The first half of "shear and stack". Each row is remapped in order, by a whole number of cells through each
// vertical side. The rounding error of each side is carried up to the next row, so that a column gets the right
// number of atoms to within one.

inline constexpr int unit_bits = std::countr_zero(unsigned{Current::speed_units});
inline constexpr int one_cell = Current::speed_units;
/// Columns are sorted into those that get only air, only plain atoms, or a mixture, in groups of this many.
inline constexpr int columns_in_group = 16;

/// A bit for each cell of a row and of its margins.
class WideMask {
public:
    WideMask() = default;
    WideMask(Mask before, Mask own, Mask after)
        : words_{own << margin | before >> (chunk_size - margin),
                 own >> margin | after << (chunk_size - margin)} {}

    /// The bits from a cell on, of which at least 32 are right if the margin has as many.
    Mask from(int x) const {
        assert(x >= -margin && x < chunk_size + margin);
        return x < margin ? words_[0] >> (x + margin) : words_[1] >> (x - margin);
    }

    bool is_full() const { return (words_[0] & words_[1]) == all_bits; }

private:
    static constexpr int margin = Page::margin;

    std::array<Mask, 2> words_{};  ///< from the start of the left margin, and up to the end of the right one
};

struct ShearedRow {
    /// Each column gets the cells from its own bound to before the next. They count from the page's left edge.
    alignas(64) std::array<std::int16_t, chunk_size + 1> bounds{};
    WideMask movers;
    WideMask plain;  ///< atoms that stay on the one under them
    /// A bit for each group of columns.
    Mask gets_only_air = 0;
    Mask gets_only_plain = 0;
};

/// The shear of one strip, which goes up it a row of blocks at a time.
struct Shear {
    /// The offset that rounds displacements.
    int dither = 0;
    /// For the left side of each column, and then for the two borders, the flux that has not passed yet.
    alignas(64) Speeds remainders{};
    std::array<int, 2> border_remainders{};
    std::array<ShearedRow, block_size> rows;  ///< from the lowest

    void restart() {
        remainders.fill(static_cast<std::int16_t>(dither));
        border_remainders.fill(dither);
    }
    /// Works out `rows` for the blocks of a page that start at `top`.
    void pass(const Page& page, int top);
};

}  // namespace scree::liquid
