#pragma once

#include "scree/world/grid.hpp"

namespace scree {

/// A chunk together with the chunks above and below it, addressed as one run of rows numbered from -64 to 127.
class ChunkStack {
public:
    /// Any of the three chunks that will be written to must be allocated already.
    ChunkStack(Grid& grid, Chunk& middle)
        : grid_(grid), chunks_{writable(middle.position + above), &middle, writable(middle.position + below)} {}

    Cells& cells_at(int y) const { return chunk_at(y).cells; }
    const std::uint8_t* materials(int y) const { return cells_at(y).row(material_plane, y & last_in_chunk); }
    std::uint8_t* falls(int y) const { return cells_at(y).row_to_write(fall_plane, y & last_in_chunk); }

    void mark_dirty(int y, Mask cells) const {
        if (cells == 0) return;
        chunk_at(y).dirty[y & last_in_chunk] |= cells;
        grid_.note_dirty(chunk_at(y));
    }

private:
    Chunk& chunk_at(int y) const {
        assert(y >= -chunk_size && y < 2 * chunk_size);
        return *chunks_[(y >> chunk_bits) + 1];
    }

    Chunk* writable(Point position) const { return &grid_.chunk_or_stand_in(position); }

    Grid& grid_;
    std::array<Chunk*, 3> chunks_;
};

}  // namespace scree
