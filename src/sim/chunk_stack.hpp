#pragma once

#include "scree/world/grid.hpp"

namespace scree {

/// A chunk with the ones above and below it, as one run of rows numbered from -64 to 127.
class ChunkStack {
public:
    /// All three must be allocated, unless nothing is written to them.
    ChunkStack(Grid& grid, Chunk& middle)
        : grid_(grid), chunks_{writable(middle.position + above), &middle, writable(middle.position + below)} {}

    std::uint8_t* row(int plane, int y) const { return chunk_at(y).cells.row(plane, y & last_in_chunk); }
    const std::uint8_t* materials(int y) const { return row(material_plane, y); }

    /// How many planes a swap between two rows has to cover.
    int planes_to_swap(int y, int other_y) const {
        if (chunk_at(y).is_plain() && chunk_at(other_y).is_plain()) return plain_plane_count;
        chunk_at(y).note_not_plain();
        chunk_at(other_y).note_not_plain();
        return plane_count;
    }

    void mark_dirty(int y, Mask cells) const {
        if (cells == 0) return;
        chunk_at(y).dirty[y & last_in_chunk] |= cells;
        grid_.note_dirty(chunk_at(y));
    }

private:
    Chunk& chunk_at(int y) const { return *chunks_[(y >> chunk_bits) + 1]; }
    Chunk* writable(Point position) const { return &grid_.chunk_or_stand_in(position); }

    Grid& grid_;
    std::array<Chunk*, 3> chunks_;
};

}  // namespace scree
