#pragma once

#include "scree/base/bits.hpp"
#include "sim/sides.hpp"

namespace scree {

/// Operations on a bitboard: a square of Size x Size cells packed into one word, with cell (x, y) at bit y *
/// Size + x.
template <int Size, class Bits>
struct Square {
    static constexpr Bits whole = static_cast<Bits>(all_bits >> (64 - Size * Size));
    static constexpr Bits row = (1U << Size) - 1;
    static constexpr Bits column = whole / row;
    /// The cells along each edge of the square, indexed by `Side`.
    static constexpr std::array<Bits, 4> edges{row, column, column << (Size - 1), row << (Size * (Size - 1))};

    /// Extracts the square whose top left cell is `corner` from a chunk's mask.
    static constexpr Bits at(const MaskSquare& mask, Point corner) {
        Bits cells = 0;
        for (int y = 0; y < Size; ++y)
            cells |= (static_cast<Bits>(mask[corner.y + y] >> corner.x) & row) << (Size * y);
        return cells;
    }

    /// Dilates `cells` by one step: the result also has every cell that shares a side with one of them.
    static constexpr Bits grown(Bits cells) {
        return (cells | cells << Size | cells >> Size | (cells & ~edges[sided::right]) << 1 |
                (cells & ~edges[sided::left]) >> 1) &
               whole;
    }

    /// Returns the 4-connected component of `open` that contains its lowest set bit.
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
