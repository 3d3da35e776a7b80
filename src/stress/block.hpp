#pragma once

// A block of 8 x 8 cells as the stress model reads it, and operations on the masks of its cells.

#include <array>

#include "scree/world/structures.hpp"

namespace scree::stress {

inline constexpr int block_size = stress_block::size;

struct Block {
    Mask solid = 0;  ///< cells that carry stress
    Mask fixed = 0;  ///< cells that hold whatever touches them
    /// A solid cell whose material is empty stands for one that has been lost. It has no weight, and never
    /// breaks.
    std::array<MaterialId, stress_block::area> materials{};
    std::array<Heat, stress_block::area> heats{};
};

/// The blocks that hold any cell of an area.
constexpr Rect blocks_of(Rect cells) {
    const Point first = stress_block::containing(cells.corner());
    const Point last = stress_block::containing({cells.right - 1, cells.bottom - 1});
    return {first.x, first.y, last.x + 1, last.y + 1};
}

inline constexpr Mask first_row = 0xFF;
inline constexpr Mask first_column = 0x0101'0101'0101'0101;
inline constexpr Mask last_column = first_column << (block_size - 1);

/// The cells of a block whose neighbor in direction `way` is in `own` or, beyond the block's side, in `next`.
constexpr Mask with_neighbor_in(Point way, Mask own, Mask next) {
    if (way.x > 0) return (own >> 1 & ~last_column) | (next << 7 & last_column);
    if (way.x < 0) return (own << 1 & ~first_column) | (next >> 7 & first_column);
    return way.y > 0 ? own >> 8 | next << 56 : own << 8 | next >> 56;
}

/// The cells of `within` that are joined to `seeds` by their sides.
constexpr Mask piece_around(Mask seeds, Mask within) {
    for (Mask before = 0; before != seeds;) {
        before = seeds;
        for (const Point way : four_neighbors) seeds |= with_neighbor_in(way, before, 0) & within;
    }
    return seeds;
}

/// Mirrors a mask in its diagonal, so that its columns become rows. Each step swaps the off-diagonal quarters
/// of squares that are twice as large as in the last.
constexpr Mask transposed(Mask cells) {
    const auto swap_bits = [&](Mask chosen, int distance) {
        const Mask differing = (cells ^ (cells >> distance)) & chosen;
        cells ^= differing | differing << distance;
    };
    swap_bits(0x00AA'00AA'00AA'00AA, 7);
    swap_bits(0x0000'CCCC'0000'CCCC, 14);
    swap_bits(0x0000'0000'F0F0'F0F0, 28);
    return cells;
}

/// The solids that a model is made of: the terrain, or one body. Positions are in the solids' own frame.
class Solids {
public:
    virtual ~Solids() = default;

    virtual Block read(Point block) = 0;
    /// Whether a cell with no solid under it stands on a bed of grains.
    virtual bool is_bedded(Point cell) const = 0;
    /// The force that fluids and grains put on an open face of a cell.
    virtual Vec2 force_on_face(Point cell, Point outward) = 0;
};

}  // namespace scree::stress
