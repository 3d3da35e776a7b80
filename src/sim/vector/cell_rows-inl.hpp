// Queries and operations on a row of atoms in terms of its planes, compiled once for each vector target.

#include "scree/world/chunk.hpp"
#include "scree/world/materials/material_table.hpp"
#include "sim/falling/chunk_stack.hpp"
#include "sim/vector/rows-inl.hpp"

#if defined(SCREE_CELL_ROWS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SCREE_CELL_ROWS_INL
#undef SCREE_CELL_ROWS_INL
#else
#define SCREE_CELL_ROWS_INL
#endif

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {

/// The largest byte of `count` rows, once `shift` has been added to each with wraparound.
HWY_INLINE std::uint8_t largest_in_rows(const std::uint8_t* first, int count, std::uint8_t shift) {
    std::array<std::uint8_t, chunk_size> columns{};
    for (int y = 0; y < count; ++y, first += chunk_size)
        for (int x = 0; x < chunk_size; ++x)
            columns[x] = std::max(columns[x], static_cast<std::uint8_t>(first[x] + shift));
    std::uint8_t largest = 0;
    for (const std::uint8_t byte : columns) largest = std::max(largest, byte);
    return largest;
}

HWY_INLINE Mask colder_than(const Cells& cells, int y, Heat heat) {
    const std::uint8_t* high = cells.row(heat_high_plane, y);
    return rows::signed_less_than(high, static_cast<std::int8_t>(heat >> 8)) |
           (rows::equal_to(high, static_cast<std::uint8_t>(heat >> 8)) &
            rows::less_than(cells.row(heat_low_plane, y), static_cast<std::uint8_t>(heat)));
}

HWY_INLINE Mask hotter_than(const Cells& cells, int y, Heat heat) {
    return heat == INT16_MAX ? 0 : ~colder_than(cells, y, static_cast<Heat>(heat + 1));
}

HWY_INLINE Mask burning_in(const Cells& cells, int y) {
    const std::uint8_t* states = cells.row(state_plane, y);
    return rows::less_than(states, Atom::state_of(Mode::Live)) &
           ~rows::less_than(states, Atom::state_of(Mode::Burning));
}

HWY_INLINE Mask idle_in(const Cells& cells, int y) {
    return rows::equal_to(cells.row(state_plane, y), idle_state);
}

HWY_INLINE Mask falling_in(const Cells& cells, int y, const Bands& bands) {
    return ~rows::less_than(cells.row(material_plane, y), bands.first_loose) &
           ~rows::signed_less_than(cells.row(fall_plane, y), fall::slowest);
}

HWY_INLINE Mask flowing_in(const Cells& cells, int y) {
    return rows::equal_to(cells.row(heading_plane, y), in_current);
}

/// Returns the grains of a row that a magnet holds in place.
HWY_INLINE Mask held_by_magnet_in(const Cells& cells, int y) {
    return rows::equal_to(cells.row(heading_plane, y), held_by_magnet);
}

/// Sorts some cells of a row by their materials. They mostly have just one, and then a test is a single lookup.
class RowMaterials {
public:
    HWY_INLINE RowMaterials(const std::uint8_t* row, Mask cells)
        : row_(row),
          cells_(cells),
          first_(row[lowest_bit(cells)]),
          are_alike_((cells & ~rows::equal_to(row, first_)) == 0) {
        assert(cells != 0);
    }

    HWY_INLINE Mask among(const MaterialSet& set) const {
        return cells_ & (are_alike_ ? all_if(set.contains(first_)) : rows::among(row_, set));
    }
    HWY_INLINE Mask less_than(MaterialId limit) const {
        return cells_ & (are_alike_ ? all_if(first_ < limit) : rows::less_than(row_, limit));
    }

private:
    static constexpr Mask all_if(bool condition) { return condition ? all_bits : 0; }

    const std::uint8_t* row_;
    Mask cells_;
    MaterialId first_;
    bool are_alike_;
};

/// Swaps these columns of two rows.
HWY_INLINE void swap_atoms(const ChunkStack& stack, int y, int other_y, Mask columns) {
    Cells& first = stack.cells_at(y);
    Cells& second = stack.cells_at(other_y);
    y &= last_in_chunk;
    other_y &= last_in_chunk;
    const rows::Swapper swapper(columns);
#pragma GCC unroll 4
    for (int plane = 0; plane < core_plane_count; ++plane)
        swapper.swap(first.row_to_write(plane, y), second.row_to_write(plane, other_y));
    for (Mask planes = first.optional_planes() | second.optional_planes(); planes != 0; planes &= planes - 1) {
        const int plane = lowest_bit(planes);
        if (&first == &second) {
            std::uint8_t* row = first.row_to_write(plane, y);
            swapper.swap(row, row + std::ptrdiff_t{chunk_size} * (other_y - y));
        } else if ((columns & ~rows::equal(first.row(plane, y), second.row(plane, other_y))) != 0) {
            // A swap that changes nothing is skipped, so that zeros do not allocate a plane in the other chunk.
            swapper.swap(first.row_to_write(plane, y), second.row_to_write(plane, other_y));
        }
    }
}

/// Calls `visit(id, same)` once for each material among `cells` in a row, where `same` marks the cells that
/// hold it.
template <class Visit>
HWY_INLINE void for_each_material(const std::uint8_t* materials, Mask cells, Visit visit) {
    while (cells != 0) {
        const MaterialId id = materials[lowest_bit(cells)];
        const Mask same = cells & rows::equal_to(materials, id);
        visit(id, same);
        cells &= ~same;
    }
}

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
