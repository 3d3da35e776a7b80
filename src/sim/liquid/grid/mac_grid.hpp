#pragma once

#include "scree/base/batches.hpp"
#include "scree/base/buckets.hpp"
#include "sim/liquid/grid/blocks.hpp"

namespace scree::liquid {

/// Sixteen MAC cells side by side, in one row of blocks of one chunk.
struct Segment {
    Tile* tile = nullptr;
    int top = 0;  ///< its first row of cells within the chunk
    /// The first MAC cells of the segments above and below it, and of the next layer in the same blocks. Each
    /// is 0 if there is none.
    int above = 0;
    int beneath = 0;
    int next_layer = 0;

    BlockRow cells{};  ///< those that its MAC cells cover
    BlockRow wet{};    ///< those with liquid, or with the grains, creatures and bubbles that it carries
    BlockRow liquid{};

    // These have a bit for each MAC cell.
    Mask has_wet = 0;
    Mask has_air = 0;
    Mask has_current = 0;   ///< some liquid in it is awake
    Mask has_hanging = 0;   ///< some liquid in it has air under it
    Mask has_floor = 0;     ///< some wet cell stands on a wall
    Mask touches_wall = 0;  ///< some wet cell has one on any side
    /// By side, all of its liquid is stopped there by a wall, or by more liquid that is.
    std::array<Mask, 4> is_blocked{};
    Mask is_cut = 0;                ///< it is less than its block
    Mask is_wet = 0;                ///< as the grid's field of that name, before any pool is put to sleep
    Mask moves = 0;                 ///< it is advected in this tick
    std::array<Mask, 2> is_open{};  ///< by axis, its dense face toward the low end
};

/// A face between two MAC cells of which at least one is not in the first layer.
struct SparseFace {
    int low = 0;  ///< the MAC cell to its left, or above it
    int high = 0;
    Axis axis = horizontal;
    std::uint8_t width = 0;  ///< the pairs of open cells that lie across it
};

/// A sparse face as one of its two MAC cells sees it.
struct SparseSide {
    int mac = 0;
    int other = 0;
    int face = 0;
    Side side = up;
};

/// The staggered (marker-and-cell, or MAC) grid on which the pressure is solved. It is built anew in each tick.
///
/// A MAC cell is a connected piece of the open cells of a block, so thin walls and narrow pipes are exact. The
/// piece with the most liquid is in the first layer, which is dense: the neighbors of MAC cell `i` are `i - 1`,
/// `i + 1` and the same column of the segments above and below, so kernels take whole vectors of them. Any
/// other pieces are in further layers, whose faces are in a list. Segments exist only within a block of liquid,
/// and the first and last are empty, so that every neighbor can be read.
///
/// The face to the left of MAC cell `i` has the number `i`, and the face above it `size() + i`. The sparse
/// faces come after those.
struct MacGrid {
    /// The segments, or sixteen times as many sparse faces, that make one job.
    static constexpr std::size_t batch_size = 64;

    Workers& workers;  ///< for the loops over the grid
    std::vector<Segment> segments;
    int first_layer_end = 0;
    /// By the index of a tile and the row of blocks, the first MAC cell of the first layer, or 0.
    std::vector<std::array<int, LiquidChunk::blocks_across>> starts;
    std::vector<SparseFace> sparse_faces;
    Buckets<SparseSide> sparse_sides;  ///< by segment

    // By MAC cell.
    std::vector<AirId> air;  ///< the space that its air belongs to
    /// 1 where the liquid has a pressure of its own, and 0 elsewhere. Such a MAC cell is called wet, and any
    /// other is dry, though it may hold a surface, a film or spray.
    Field is_wet;
    Field has_air;
    Field fill;   ///< the wet share of its cells
    Field depth;  ///< in blocks: the height over the block's bottom to which its liquid would fill it
    /// 1 if its walls are a slope or a corner, which turn the flow aside without stopping it.
    Field is_slanted;
    SideFields edge_cells;  ///< its open cells along each side
    /// The narrowest cross-section within the block, if that is narrower than both of its ends.
    AxisFields throats;
    Field wall_contact;  ///< faces of terrain for each wet cell

    // By face.
    Field apertures;  ///< the cells by which it is open

    int size() const { return static_cast<int>(segments.size()) * segment_size; }
    int face_count() const { return 2 * size() + static_cast<int>(sparse_faces.size()); }
    int sparse_face(std::size_t index) const { return 2 * size() + static_cast<int>(index); }

    /// Readies a field in which every face is about to be written. The further layers have no dense faces.
    void prepare_faces(Field& field) const {
        field.prepare(face_count(), size() + first_layer_end);
        field.clear(first_layer_end, size() + segment_size);
    }

    const Segment& segment_of(int mac) const { return segments[mac / segment_size]; }
    /// Whether a MAC cell is in one of its segment's masks.
    bool is(Mask Segment::* mask, int mac) const { return has_bit(segment_of(mac).*mask, mac % segment_size); }
    BlockMask cells_of(BlockRow Segment::* rows, int mac) const {
        return block_in(segment_of(mac).*rows, mac % segment_size);
    }
    Point corner_of(int mac) const {
        const Segment& segment = segment_of(mac);
        return segment.tile->origin() + Point{mac % segment_size * block_size, segment.top};
    }
    /// The height of the middle of its block, which is where its pressure is.
    float middle_of(int mac) const { return static_cast<float>(corner_of(mac).y) + block_size / 2.0F; }

    /// The MAC cell that has a cell of this tile, or 0.
    int mac_at(const Tile& tile, Point cell) const {
        if (tile.index == none) return 0;
        const Point local = within_chunk(cell);
        for (int first = starts[tile.index][local.y / block_size]; first != 0;
             first = segment_of(first).next_layer)
            if (has_bit(segment_of(first).cells[local.y % block_size], local.x))
                return first + local.x / block_size;
        return 0;
    }

    /// Calls `visit` with the first MAC cell of each of a tile's segments.
    void for_each_segment(const Tile& tile, auto visit) const {
        for (const int start : starts[tile.index])
            for (int first = start; first != 0; first = segment_of(first).next_layer) visit(first);
    }
};

/// Finds the MAC cells of the listed tiles, with their shapes and their faces. `is_wet` is a first guess, which
/// `find_free_surfaces` completes.
void build_grid(const Tiles& tiles, MacGrid& grid);

/// Fills in the masks and the fields of the segments, once their cells are known.
void measure_segments(MacGrid& grid);
/// Fills in the apertures of the dense faces, once all segments have been measured.
void find_dense_faces(MacGrid& grid);

/// The first MAC cell of the segment that comes before this one in its row, if they touch, or else 0.
inline int segment_on_left(const MacGrid& grid, int first) {
    const Segment& own = grid.segment_of(first);
    const Segment& before = grid.segment_of(first - 1);
    const bool touch = before.tile != nullptr && before.top == own.top &&
                       before.tile->position + Point{1, 0} == own.tile->position;
    return touch ? first - segment_size : 0;
}

}  // namespace scree::liquid
