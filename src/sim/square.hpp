#pragma once

#include "scree/base/bits.hpp"
#include "sim/sides.hpp"

namespace scree {

/// A square of cells in one word, a bit for each, row by row.
template <int Size, class Bits>
struct Square {
    static constexpr Bits whole = static_cast<Bits>(all_bits >> (64 - Size * Size));
    static constexpr Bits row = (1U << Size) - 1;
    static constexpr Bits column = whole / row;
    /// By side, the cells along it.
    static constexpr std::array<Bits, 4> edges{row, column, column << (Size - 1), row << (Size * (Size - 1))};

    static constexpr Bits at(const MaskSquare& mask, Point corner) {
        Bits cells = 0;
        for (int y = 0; y < Size; ++y)
            cells |= (static_cast<Bits>(mask[corner.y + y] >> corner.x) & row) << (Size * y);
        return cells;
    }

    /// With the cells that share a side with them.
    static constexpr Bits grown(Bits cells) {
        return (cells | cells << Size | cells >> Size | (cells & ~edges[sided::right]) << 1 |
                (cells & ~edges[sided::left]) >> 1) &
               whole;
    }

    /// The cells of `open` that are joined by their sides to its first.
    static constexpr Bits first_piece(Bits open) {
        if (open == whole) return open;
        Bits piece = open & -open;
        for (Bits before = 0; piece != before;) {
            before = piece;
            piece = grown(piece) & open;
        }
        return piece;
    }
};

}  // namespace scree
