#pragma once

// A chunk is a square of 64 x 64 cells. It is the unit in which the grid is allocated, woken and shared among
// threads.

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>

#include "scree/base/bits.hpp"
#include "scree/base/coords.hpp"
#include "scree/world/cells.hpp"

namespace scree {

constexpr Point chunk_of(Point cell) {
    return {cell.x >> chunk_bits, cell.y >> chunk_bits};
}

constexpr Point within_chunk(Point cell) {
    return {cell.x & last_in_chunk, cell.y & last_in_chunk};
}

/// The bits for the rows, or columns, from `first` to `last` or to the end of its chunk.
constexpr Mask bits_within_chunk(int first, int last) {
    return bit_range(first & last_in_chunk, std::min(last, first | last_in_chunk) & last_in_chunk);
}

/// The cells of the chunk at a position.
constexpr Rect area_of_chunk(Point position) {
    return Rect::sized(position * chunk_size, {chunk_size, chunk_size});
}

/// The chunks that hold any of `cells`.
constexpr Rect chunks_of(Rect cells) {
    const Point first = chunk_of(cells.corner());
    const Point last = chunk_of({cells.right - 1, cells.bottom - 1});
    return {first.x, first.y, last.x + 1, last.y + 1};
}

/// Finds the record of the chunk at `position`, or the place where it belongs, in a list sorted by column.
auto first_record_from(auto& records, Point position) {
    return std::ranges::lower_bound(records, by_column(position), {},
                                    [](const auto& record) { return by_column(record.position); });
}

/// 64 x 64 cells, and which of them need attention. The masks have a word for each row.
struct Chunk {
    Cells cells;

    MaskSquare awake{};  ///< The cells that are simulated in this tick.
    /// The cells that have changed, or wait on a random event. They and their neighbors are awake in the next
    /// tick.
    MaskSquare dirty{};
    MaskSquare moved{};  ///< The cells that have had their turn in this tick.
    MaskSquare owned{};  ///< The cells that hold an atom of a rigid body.
    Mask awake_rows = 0;
    Mask conducting_rows = 0;  ///< The rows in which heat flowed in the last tick.
    Mask heated_rows = 0;      ///< The rows in which heat is conducted in this tick.

    Point position;              ///< in chunks
    std::uint64_t revision = 0;  ///< see Grid::revision_of
    std::uint32_t edits = 0;     ///< counts the writes that commands and bodies make
    bool is_surrounded = false;  ///< the eight chunks around it are known to be allocated
    std::atomic<bool> listed_as_dirty = false;

    Point origin() const { return position * chunk_size; }
    Point middle() const { return origin() + Point{chunk_size / 2, chunk_size / 2}; }
    Rect area() const { return area_of_chunk(position); }
    /// The positions of this chunk and of its eight neighbors.
    Rect neighborhood() const { return Rect::sized(position, {1, 1}).grown(1); }
    bool is_dirty() const { return listed_as_dirty.load(std::memory_order_relaxed); }
    /// The box around the awake cells, in world coordinates.
    Rect dirty_rect() const;
};

}  // namespace scree
