#pragma once

#include <memory>
#include "sim/liquid/projection/flow.hpp"
#include "sim/liquid/tuning.hpp"

namespace scree::liquid {

// Advection works out a map from each cell to the cell whose atom will come to it, and only then moves the
// atoms. Cells are numbered page by page.

/// The values in the map that stand for no cell.
struct Marker {
    static constexpr int air = 0;
    static constexpr int wall = 1;
    static constexpr int hole = 2;  ///< a gap in the liquid, which must be filled
};
/// Every value from this on is the number of a cell.
inline constexpr int first_atom = chunk_area;

/// No atom goes farther than this in a tick, unless its column is stacked too high.
inline constexpr int longest_step = static_cast<int>(fastest_flow) + 2;

inline std::int16_t to_units(float speed) {
    return static_cast<std::int16_t>(std::min(std::max(speed, -fastest_flow), fastest_flow) *
                                     Current::speed_units);
}

/// A speed for each cell of a row, in the units of `Current`.
using Speeds = std::array<std::int16_t, chunk_size>;

/// The same for each block of a row.
using BlockSpeeds = std::array<std::int16_t, LiquidChunk::blocks_across>;

/// The speeds of a page. The four rows of a block are mostly alike, and then share their memory, which keeps
/// the pages of a flood in the cache.
class SharedRows {
public:
    const Speeds& operator[](int y) const { return rows_[index_of(y)]; }

    /// For all four rows from `top` on.
    Speeds& shared(int top) {
        is_split_ &= ~bit(top / block_size);
        return rows_[top / block_size];
    }

    /// For one row alone, which keeps what it had.
    Speeds& own(int y) {
        for (int row = 1; row < block_size && !has_bit(is_split_, y / block_size); ++row)
            rows_[row * blocks_down + y / block_size] = rows_[y / block_size];
        is_split_ |= bit(y / block_size);
        return rows_[index_of(y)];
    }

private:
    static constexpr int blocks_down = LiquidChunk::blocks_across;

    int index_of(int y) const {
        return y / block_size + (has_bit(is_split_, y / block_size) ? y % block_size * blocks_down : 0);
    }

    Mask is_split_ = 0;
    alignas(64) std::array<Speeds, chunk_size> rows_;
};

/// The scratch memory for advection in one chunk.
struct Page {
    // The horizontal velocity of the left and the right side of each swept cell.
    SharedRows left_speeds;
    SharedRows right_speeds;
    SharedRows fluxes;  ///< what passes the left side of each cell in this tick
    /// For each row of blocks, how much the horizontal velocity grows in half a row down.
    std::array<Speeds, LiquidChunk::blocks_across> tilts;
    // The vertical velocity, by row: of the first layer, and of the ghosts and the further layers.
    std::array<BlockSpeeds, chunk_size> block_rises;
    std::array<Speeds, chunk_size> own_rises;
    MaskSquare has_own_rise;

    MaskSquare wall;     ///< with the liquid that does not move
    MaskSquare swept;    ///< the cells that have a velocity
    MaskSquare carried;  ///< those of them whose atoms move
    MaskSquare ghosts;
    MaskSquare films;    ///< swept cells that are neither wet nor skin
    MaskSquare loose;    ///< spray, which may leave a gap under it
    MaskSquare plain;    ///< carried atoms that stay on the one under them: neither spray nor bubbles
    MaskSquare uneven;   ///< swept cells whose velocity does not go linearly across their block
    MaskSquare evicted;  ///< cells of gas and of falling matter that the map moves out of the way
    MaskSquare holes;    ///< the gaps that the stack has left in the liquid
    MaskSquare filled;   ///< the cells that atoms come to

    Mask active_rows = 0;  ///< those that anything can come to in this tick

    Tile* tile = nullptr;
    int first = 0;  ///< the number of its first cell
    std::array<Page*, 9> around{};

    /// Null if there is none.
    Page* neighbor(Point step) const { return around[(step.y + 1) * 3 + step.x + 1]; }
    int index_of(Point cell) const {
        return first + (cell.y & last_in_chunk) * chunk_size + (cell.x & last_in_chunk);
    }
    Mask movers(int y) const { return carried[y] | ghosts[y]; }

    /// The vertical velocity of a swept cell.
    int rise_at(Point local) const {
        assert(has_bit(swept[local.y], local.x));
        return has_bit(has_own_rise[local.y], local.x) ? own_rises[local.y][local.x]
                                                       : block_rises[local.y][local.x / block_size];
    }
    void set_rises(int y, Mask cells, auto rise_of_column) {
        has_own_rise[y] |= cells;
        for_each_bit(cells, [&](int x) { own_rises[y][x] = rise_of_column(x); });
    }

    /// The cells of the pages on each side that a row can draw on.
    static constexpr int margin = 16;
};

/// What the shear and the stack could not settle.
struct Leftovers {
    /// An atom that has no cell yet, and the cell near which it belongs.
    struct Atom {
        int cell = 0;
        int source = 0;
    };

    /// A cell that the search for their partners has reached.
    struct Step {
        int cell;
        int parent;
        int distance;
        int x;  ///< from the left edge of the buffer
    };

    std::vector<Atom> atoms;
    std::vector<int> holes;  ///< some may have been covered since
};

/// The pages of one tick, and the map.
class ScratchBuffer {
public:
    ScratchBuffer(const Grid& cells, const MacGrid& grid)
        : grid_(grid), by_position_(chunks_of(cells.bounds()).size() + ring * 2) {}

    ScratchVector<int> sources;
    std::vector<std::uint8_t> marks;     ///< scratch for the leftovers, by cell
    std::vector<Leftovers::Step> steps;  ///< scratch for the leftovers
    Field inflows;                       ///< scratch for the grid-to-particle transfer

    void clear();
    /// Notes that atoms in this box are about to move.
    void add_moving(Rect box);
    bool has_atoms_in(Rect area) const;
    /// Makes the pages within reach of those boxes and of these others. The transfer to atoms fills them in.
    void lay_out(Matter& matter, Tiles& tiles, std::span<const Rect> others);

    /// By column and then row, so that the cells of a strip follow one another.
    std::span<Page* const> pages() const { return pages_; }
    /// Runs of pages that lie one over the other.
    std::span<const std::span<Page* const>> strips() const { return strips_; }

    Page* find(Point chunk) const { return by_position_.at(chunk + ring).page; }
    Page& page_of(int cell) const { return *pages_[cell / chunk_area - 1]; }
    static Point local_of(int cell) { return {cell & last_in_chunk, cell >> chunk_bits & last_in_chunk}; }
    Point position_of(int cell) const {
        return positions_[cell / chunk_area - 1] * chunk_size + local_of(cell);
    }
    /// Outside the buffer it is 0, which the map has as a wall.
    int index_of(Point cell) const {
        const Page* page = find(chunk_of(cell));
        return page != nullptr ? page->index_of(cell) : 0;
    }
    [[gnu::always_inline]] int neighbor_of(int cell, Point step) const {
        const Point local = local_of(cell) + step;
        if (chunk_of(local) == here) return cell + step.y * chunk_size + step.x;
        const Page* page = page_of(cell).neighbor(chunk_of(local));
        return page != nullptr ? page->index_of(local) : 0;
    }
    /// Whether the atom that starts in a cell is in one of a tile's masks.
    bool is_in(MaskSquare Tile::* mask, int source) const {
        return source >= first_atom && source < std::ssize(sources) &&
               has_bit((page_of(source).tile->*mask)[local_of(source).y], local_of(source).x);
    }

    int mac_of(int cell) const { return grid_.mac_at(*page_of(cell).tile, local_of(cell)); }

    /// Calls `visit` with each page that an area overlaps, and each row of the area within that page.
    void for_each_row(Rect area, auto visit) const {
        chunks_of(area).for_each([&](Point position) {
            const Rect part = area.clipped_to(area_of_chunk(position));
            Page* page = find(position);
            for (int y = part.top; page != nullptr && y < part.bottom; ++y)
                visit(*page, Rect{part.left, y, part.right, y + 1});
        });
    }

private:
    static constexpr Point ring{1, 1};

    struct Entry {
        Page* page = nullptr;
        std::size_t box = 0;  ///< in `moving_`, from 1
        bool is_listed = false;
    };

    const MacGrid& grid_;
    Raster<Entry> by_position_;
    std::vector<Rect> moving_;  ///< each lies in one chunk
    std::vector<std::unique_ptr<Page>> stock_;
    std::vector<Page*> pages_;
    std::vector<Point> positions_;
    std::vector<std::span<Page* const>> strips_;
};

}  // namespace scree::liquid
