#include "sim/liquid/grid/mac_grid.hpp"
#include "sim/vector/targets.hpp"

// Highway includes this file again for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/liquid/grid/shapes.cpp"
#include <hwy/foreach_target.h>

#include "sim/liquid/grid/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::liquid::HWY_NAMESPACE {
namespace {

/// The height, in blocks, to which `volume` cells of liquid fill these cells from the bottom.
float depth_in(BlockMask open, float volume) {
    int rows_under = 0;
    for (; rows_under < block_size - 1; ++rows_under) {
        const float width = count_of(open >> (block_size * (block_size - 1 - rows_under)) & Block::row);
        if (width > 0 && volume <= width) return (static_cast<float>(rows_under) + volume / width) / block_size;
        volume -= width;
    }
    return (static_cast<float>(rows_under) + volume / std::max(1.0F, count_of(open & Block::row))) / block_size;
}

float throat_of(BlockMask open, Axis axis) {
    const int step = axis == vertical ? block_size : 1;
    const BlockMask line = Block::edges[low_side(axis)];
    int narrowest = block_size;
    for (int offset = 0; offset < block_size - 1; ++offset)
        narrowest = std::min(narrowest, std::popcount(open & open >> step & line << (offset * step)));
    const int ends = std::min(std::popcount(open & line), std::popcount(open & Block::edges[high_side(axis)]));
    return static_cast<float>(narrowest > 0 && narrowest < ends ? narrowest : block_size);
}

/// Whether some cells fill the box around them.
bool is_box(BlockMask cells) {
    const BlockMask columns = (cells | cells >> 4 | cells >> 8 | cells >> 12) & Block::row;
    const int rows = highest_bit(cells) / block_size - lowest_bit(cells) / block_size + 1;
    return std::popcount(cells) == rows * std::popcount(columns);
}

/// The wet cells of a row that have a wall to their left or right, with the few that queue behind them.
HWY_INLINE Mask stopped_by(Mask walled, Mask wet, Side side) {
    for (int queued = 1; queued < block_size && walled != 0; ++queued)
        walled |= wet & (side == left ? walled << 1 : walled >> 1);
    return walled;
}

/// Fills in the masks of what a segment holds.
HWY_INLINE void find_contents(Segment& segment) {
    const Tile& tile = *segment.tile;
    Mask air = 0;
    Mask cut = 0;
    for (int row = 0, y = segment.top; row < block_size; ++row, ++y) {
        segment.wet[row] = tile.is_wet ? segment.cells[row] & tile.wet_row(y) : 0;
        segment.liquid[row] = segment.wet[row] & tile.liquid[y];
        air |= segment.cells[row] & ~segment.wet[row];
        cut |= ~segment.cells[row];
    }
    segment.has_air = blocks_with(air);
    if (cut != 0) segment.is_cut = blocks_with(cut);
    if (columns_of(segment.wet) == 0) return;
    Mask flowing = 0;
    Mask hanging = 0;
    Mask unsupported = 0;
    for (int row = 0, y = segment.top; row < block_size; ++row, ++y) {
        flowing |= segment.liquid[row] & tile.flowing[y];
        hanging |= segment.liquid[row] & tile.next_to(&Tile::air, down, y);
        unsupported |= segment.wet[row] & ~tile.standing[y];
    }
    segment.has_wet = blocks_with(columns_of(segment.wet));
    segment.has_current = blocks_with(flowing);
    if (hanging != 0) segment.has_hanging = blocks_with(hanging);
    segment.is_blocked[down] = segment.has_wet & ~blocks_with(unsupported);
}

HWY_INLINE bool is_near_wall(const Segment& segment) {
    const Tile& tile = *segment.tile;
    Mask walls = tile.next_to(&Tile::wall, up, segment.top) |
                 tile.next_to(&Tile::wall, down, segment.top + block_size - 1);
    for (int y = segment.top; y < segment.top + block_size; ++y)
        walls |= tile.wall[y] | tile.beside[left]->wall[y] >> last_in_chunk | (tile.beside[right]->wall[y] & 1);
    return walls != 0;
}

/// Fills in the masks of where a segment's wet cells meet walls. Returns the faces of terrain that they touch.
HWY_INLINE BlockCounts find_walls(Segment& segment) {
    const Tile& tile = *segment.tile;
    BlockCounts terrain_faces;
    Mask on_floor = 0;
    Mask by_wall = 0;
    std::array<Mask, 4> unblocked{};
    for (int row = 0, y = segment.top; row < block_size; ++row, ++y) {
        const Mask wet = segment.wet[row];
#pragma GCC unroll 4
        for (const Side side : sides) {
            const Mask walled = wet & tile.next_to(&Tile::wall, side, y);
            if (!is_vertical(side)) unblocked[side] |= wet & ~stopped_by(walled, wet, side);
            if (walled == 0) continue;
            by_wall |= walled;
            if (side == down) on_floor |= walled;
            terrain_faces.add(walled & ~tile.next_to(&Tile::bodies, side, y));
        }
    }
    segment.has_floor = blocks_with(on_floor);
    segment.touches_wall = blocks_with(by_wall);
    for (const Side side : {left, right})
        segment.is_blocked[side] = segment.has_wet & ~blocks_with(unblocked[side]);
    return terrain_faces;
}

void measure_cut_block(MacGrid& grid, int mac) {
    const BlockMask open = grid.cells_of(&Segment::cells, mac);
    grid.depth[mac] = depth_in(open, count_of(grid.cells_of(&Segment::wet, mac)));
    if (is_box(open)) return;
    grid.is_slanted[mac] = 1;
    for (const Axis axis : axes) grid.throats[axis][mac] = throat_of(open, axis);
}

/// Corrects the fields of a segment whose MAC cells are not all whole blocks.
void measure_openings(MacGrid& grid, int first, const BlockCounts& wet) {
    const Segment& segment = grid.segment_of(first);
    const BlockCounts open(segment.cells);
    std::array<BlockCounts, 4> edges;
    edges[up].add(segment.cells.front());
    edges[down].add(segment.cells.back());
    edges[left].add(column_of_blocks(segment.cells, 0));
    edges[right].add(column_of_blocks(segment.cells, block_size - 1));
    for_each_column(first, [&](auto lanes, int mac, int column) HWY_ATTR {
        const auto fill = lanes.ratio(wet.at(column), open.at(column));
        lanes.set(grid.fill, mac, fill);
        lanes.set(grid.depth, mac, fill);
        lanes.set(grid.has_air, mac, lanes.positive(open.at(column) - wet.at(column)));
        for (const Side side : sides) lanes.set(grid.edge_cells[side], mac, edges[side].at(column));
    });
    for_each_bit(segment.is_cut & (segment.has_wet | segment.has_air),
                 [&](int column) HWY_ATTR { measure_cut_block(grid, first + column); });
}

HWY_INLINE void measure_segment(MacGrid& grid, int first) {
    Segment& segment = grid.segments[first / segment_size];
    find_contents(segment);
    const BlockCounts wet(segment.wet);
    // These are the values of whole blocks that touch no wall.
    for_each_column(first, [&](auto lanes, int mac, int column) HWY_ATTR {
        const auto fill = wet.at(column) * lanes(1.0F / block_area);
        lanes.set(grid.fill, mac, fill);
        lanes.set(grid.depth, mac, fill);
        lanes.set(grid.has_air, mac, lanes.positive(lanes(1) - fill));
        lanes.set(grid.wall_contact, mac, lanes(0));
        lanes.set(grid.is_slanted, mac, lanes(0));
        for (Field& throat : grid.throats) lanes.set(throat, mac, lanes(block_size));
        for (Field& edge : grid.edge_cells) lanes.set(edge, mac, lanes(block_size));
    });
    if (segment.has_wet != 0 && is_near_wall(segment)) {
        const BlockCounts terrain_faces = find_walls(segment);
        for_each_column(first, [&](auto lanes, int mac, int column) HWY_ATTR {
            lanes.set(grid.wall_contact, mac, lanes.ratio(terrain_faces.at(column), wet.at(column)));
        });
    }
    if (segment.is_cut != 0) measure_openings(grid, first, wet);
    for_each_column(first, [&](auto lanes, int mac, int) HWY_ATTR {
        const auto fill = lanes(grid.fill, mac);
        const auto is_over_half = lanes.positive(hn::Min(fill, lanes(grid.depth, mac)) - lanes(0.5F));
        lanes.set(grid.is_wet, mac, lanes.choose(lanes(grid.has_air, mac), is_over_half, fill));
    });
    // Where a MAC cell has the air of two spaces, the last counts.
    for (int row = 0, y = segment.top; row < block_size; ++row, ++y) {
        for (Mask sealed = segment.cells[row] & ~segment.wet[row] & segment.tile->sealed[y]; sealed != 0;) {
            const int x = lowest_bit(sealed);
            grid.air[first + x / block_size] = segment.tile->air_at({x, y});
            sealed &= ~(Mask{Block::row} << (x & -block_size));
        }
    }
}

void measure(MacGrid& grid) {
    for_each_segment(grid, [&](int first) HWY_ATTR { measure_segment(grid, first); });
}

/// A hole in a thin plate may lie within a block, where no face would see it. So its throat narrows the faces.
void find_apertures(MacGrid& grid) {
    for_each_segment(grid, grid.first_layer_end, [&](int first) HWY_ATTR {
        const Segment& segment = grid.segment_of(first);
        const Segment& before = grid.segment_of(segment_on_left(grid, first));
        std::array<BlockCounts, 2> pairs;
        BlockRow joined;
        for (int row = 0; row < block_size; ++row)
            joined[row] = segment.cells[row] & (segment.cells[row] << 1 | before.cells[row] >> last_in_chunk);
        pairs[horizontal].add(column_of_blocks(joined, 0));
        pairs[vertical].add(segment.cells.front() & grid.segment_of(segment.above).cells.back());
        for_each_column(first, [&](auto lanes, int mac, int column) HWY_ATTR {
            for (const Axis axis : axes) {
                const int low = axis == horizontal ? mac - 1 : segment.above + column;
                const auto throat = hn::Min(lanes(grid.throats[axis], low), lanes(grid.throats[axis], mac));
                lanes.set(grid.apertures, axis * grid.size() + mac, hn::Min(pairs[axis].at(column), throat));
            }
        });
    });
}

}  // namespace
}  // namespace scree::liquid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree::liquid {

HWY_EXPORT(measure);
HWY_EXPORT(find_apertures);

void measure_segments(MacGrid& grid) {
    HWY_DYNAMIC_DISPATCH(measure)(grid);
}

void find_dense_faces(MacGrid& grid) {
    HWY_DYNAMIC_DISPATCH(find_apertures)(grid);
}

}  // namespace scree::liquid
#endif
