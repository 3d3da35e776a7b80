#include "sim/liquid/grid/mac_grid.hpp"

#include <ranges>

namespace scree::liquid {
namespace {

constexpr int blocks_down = LiquidChunk::blocks_across;

BlockRow open_rows(const Tile& tile, int top) {
    return {~tile.wall[top], ~tile.wall[top + 1], ~tile.wall[top + 2], ~tile.wall[top + 3]};
}

/// By the index of each listed tile, the rows of blocks that have something wet or are next to a block that
/// has.
std::vector<Mask> block_rows_needed(const Tiles& tiles) {
    std::vector<Mask> needed(tiles.listed().size());
    for (const Tile* tile : tiles.wet()) {
        for (int row = 0; row < blocks_down; ++row) {
            Mask wet = 0;
            for (int y = row * block_size; y < (row + 1) * block_size; ++y) wet |= tile->wet_row(y);
            if (wet == 0) continue;
            needed[tile->index] |= bit_range(std::max(0, row - 1), std::min(blocks_down - 1, row + 1));
            needed[tile->beside[up]->index] |= bit_if(row == 0, blocks_down - 1);
            needed[tile->beside[down]->index] |= bit_if(row == blocks_down - 1, 0);
            needed[tile->beside[left]->index] |= bit_if((wet & Block::row) != 0, row);
            needed[tile->beside[right]->index] |= bit_if(wet >> (chunk_size - block_size) != 0, row);
        }
    }
    return needed;
}

void find_standing(const Tiles& tiles) {
    for (Tile* tile : tiles.wet() | std::views::reverse) {
        const Tile& under = *tile->beside[down];
        Mask base = under.wall[0] | (under.is_wet ? under.standing[0] : 0);
        for (int y = last_in_chunk; y >= 0; --y) {
            tile->standing[y] = tile->wet_row(y) & base;
            base = tile->standing[y] | tile->wall[y];
        }
    }
}

/// The first MAC cell of the segment above a row of blocks, or 0 if there is none.
int segment_above(const Tiles& tiles, const MacGrid& grid, const Tile& tile, int row) {
    if (row > 0) return grid.starts[tile.index][row - 1];
    const Tile* upper = tiles.covers(tile.position + above) ? tiles.find(tile.position + above) : nullptr;
    return upper != nullptr && upper->index != none ? grid.starts[upper->index].back() : 0;
}

/// Numbers the first layer row by row across the world, so that neighbors in a row follow one another.
void lay_out_first_layer(const Tiles& tiles, MacGrid& grid) {
    std::vector<Tile*> by_row(tiles.listed().begin(), tiles.listed().end());
    std::ranges::sort(by_row, {},
                      [](const Tile* tile) { return std::pair(tile->position.y, tile->position.x); });
    const std::vector<Mask> needed = block_rows_needed(tiles);
    grid.segments.assign(1, {});
    grid.starts.assign(by_row.size(), {});
    for (std::size_t first = 0, end = 0; first < by_row.size(); first = end) {
        while (end < by_row.size() && by_row[end]->position.y == by_row[first]->position.y) ++end;
        for (int row = 0; row < blocks_down; ++row) {
            for (std::size_t index = first; index < end; ++index) {
                Tile* tile = by_row[index];
                if (!has_bit(needed[tile->index], row) || columns_of(open_rows(*tile, row * block_size)) == 0)
                    continue;
                const int over = segment_above(tiles, grid, *tile, row);
                if (over != 0) grid.segments[over / segment_size].beneath = grid.size();
                grid.starts[tile->index][row] = grid.size();
                grid.segments.push_back({.tile = tile, .top = row * block_size, .above = over});
            }
        }
    }
    grid.first_layer_end = grid.size();
}

/// Of the connected pieces of a block's open cells, the one with the most wet cells, and then the largest.
BlockMask main_piece(BlockMask open, BlockMask wet) {
    const auto rank = [&](BlockMask piece) {
        return std::pair(std::popcount(piece & wet), std::popcount(piece));
    };
    BlockMask best = 0;
    for (BlockMask left_over = open; left_over != 0;) {
        const BlockMask piece = Block::first_piece(left_over);
        left_over &= ~piece;
        if (rank(piece) > rank(best)) best = piece;
    }
    return best;
}

/// Takes the main piece of each block out of `open`, and returns those.
BlockRow take_layer(const Segment& segment, BlockRow& open) {
    if ((open[0] & open[1] & open[2] & open[3]) == all_bits) return std::exchange(open, {});
    // Rows that are alike, and whose open cells are not parted within a block, make one piece in each block.
    BlockRow layer = open;
    BlockRow wet{};
    Mask mixed = 0;
    for (int y = 0; y < block_size; ++y) {
        wet[y] = segment.tile->wet_row(segment.top + y);
        mixed |= (open[y] ^ open[0]) | ((open[y] ^ open[y] >> 1) & 0x7777'7777'7777'7777);
    }
    for_each_bit(blocks_with(mixed), [&](int column) {
        const BlockMask all = block_in(open, column);
        if (Block::first_piece(all) == all) return;
        for (Mask& row : layer) row &= ~columns_in(bit(column));
        add_block(layer.data(), column, main_piece(all, block_in(wet, column)));
    });
    for (int y = 0; y < block_size; ++y) open[y] &= ~layer[y];
    return layer;
}

void split_into_layers(MacGrid& grid) {
    struct Layer {
        std::size_t first_layer;
        BlockRow cells;
    };
    const std::size_t count = grid.segments.size() - 1;
    std::vector<std::vector<Layer>> further(count_batches(count, MacGrid::batch_size));
    for_each_batch(grid.workers, count, MacGrid::batch_size, [&](std::size_t first, std::size_t end) {
        for (std::size_t index = first + 1; index <= end; ++index) {
            Segment& segment = grid.segments[index];
            BlockRow open = open_rows(*segment.tile, segment.top);
            segment.cells = take_layer(segment, open);
            while (columns_of(open) != 0)
                further[first / MacGrid::batch_size].push_back({index, take_layer(segment, open)});
        }
    });
    for (const auto& [index, cells] : further | std::views::join) {
        const Segment& first = grid.segments[index];
        (first.next_layer == 0 ? grid.segments[index] : grid.segments.back()).next_layer = grid.size();
        grid.segments.push_back({.tile = first.tile, .top = first.top, .cells = cells});
    }
    grid.segments.emplace_back();
}

/// Lists the faces between the layers of two rows of blocks, which start at `low` and `high`. Each MAC cell of
/// `high` faces the column that is `shift` away from it in `low`.
void find_sparse_faces(MacGrid& grid, int low, int high, Axis axis, int shift) {
    if (grid.segment_of(low).next_layer == 0 && grid.segment_of(high).next_layer == 0) return;
    for (int low_layer = low; low_layer != 0; low_layer = grid.segment_of(low_layer).next_layer) {
        for (int high_layer = high; high_layer != 0; high_layer = grid.segment_of(high_layer).next_layer) {
            if (low_layer == low && high_layer == high) continue;
            const BlockRow& before = grid.segment_of(low_layer).cells;
            const BlockRow& own = grid.segment_of(high_layer).cells;
            // Each block's four bits get the cells along its face that are open on both sides.
            Mask pairs = axis == vertical ? own.front() & before.back() : 0;
            for (int row = 0; row < block_size && axis == horizontal; ++row)
                pairs |=
                    (own[row] & first_columns & (shift < 0 ? before[row] << 1 : before[row] >> last_in_chunk))
                    << row;
            for_each_bit(blocks_with(pairs), [&](int column) {
                const auto width = static_cast<std::uint8_t>(std::popcount(pairs & columns_in(bit(column))));
                grid.sparse_faces.push_back({low_layer + column + shift, high_layer + column, axis, width});
            });
        }
    }
}

void list_sparse_sides(MacGrid& grid) {
    grid.sparse_sides.fill(grid.segments.size(), [&](auto add) {
        for (int face = grid.sparse_face(0); const auto& [low, high, axis, width] : grid.sparse_faces) {
            add(low / segment_size, {low, high, face, high_side(axis)});
            add(high / segment_size, {high, low, face++, low_side(axis)});
        }
    });
}

void find_faces(MacGrid& grid) {
    grid.sparse_faces.clear();
    const bool has_further_layers = grid.first_layer_end + segment_size < grid.size();
    for (int first = segment_size; first < grid.first_layer_end && has_further_layers; first += segment_size) {
        find_sparse_faces(grid, first, first, horizontal, -1);
        find_sparse_faces(grid, segment_on_left(grid, first), first, horizontal, segment_size - 1);
        find_sparse_faces(grid, grid.segment_of(first).above, first, vertical, 0);
    }
    list_sparse_sides(grid);
    grid.prepare_faces(grid.apertures);
    find_dense_faces(grid);
    for (int face = grid.sparse_face(0); const auto& [low, high, axis, width] : grid.sparse_faces)
        grid.apertures[face++] =
            std::min({static_cast<float>(width), grid.throats[axis][low], grid.throats[axis][high]});
}

}  // namespace

void build_grid(const Tiles& tiles, MacGrid& grid) {
    find_standing(tiles);
    lay_out_first_layer(tiles, grid);
    split_into_layers(grid);
    grid.air.assign(grid.size(), sky);
    for (Field* field :
         {&grid.is_wet, &grid.has_air, &grid.fill, &grid.depth, &grid.is_slanted, &grid.wall_contact})
        field->prepare(grid.size());
    prepare_all(grid.edge_cells, grid.size());
    prepare_all(grid.throats, grid.size());
    measure_segments(grid);
    find_faces(grid);
}

}  // namespace scree::liquid
