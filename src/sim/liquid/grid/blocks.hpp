#pragma once

#include "sim/fluid/tiles.hpp"
#include "sim/liquid/grid/field.hpp"
#include "sim/square.hpp"

namespace scree::liquid {

using namespace fluid;

// A block is a square of 4 x 4 cells.

inline constexpr int block_size = LiquidChunk::block_size;
inline constexpr int block_area = block_size * block_size;
static_assert(segment_size == LiquidChunk::blocks_across);

/// A bit for each cell of a block, row by row.
using BlockMask = std::uint32_t;
using Block = Square<block_size, BlockMask>;

enum Axis : std::uint8_t { horizontal, vertical };
inline constexpr std::array<Axis, 2> axes{horizontal, vertical};

constexpr Axis axis_of(Side side) {
    return is_vertical(side) ? vertical : horizontal;
}
constexpr Axis other_axis(Axis axis) {
    return axis == vertical ? horizontal : vertical;
}
/// The side at which an axis starts, and the side at which it ends.
constexpr Side low_side(Axis axis) {
    return axis == vertical ? up : left;
}
constexpr Side high_side(Axis axis) {
    return axis == vertical ? down : right;
}

constexpr Point place_in_block(int index) {
    return {index % block_size, index / block_size};
}

constexpr float count_of(BlockMask cells) {
    return static_cast<float>(std::popcount(cells));
}

/// Four rows of a chunk, which hold sixteen blocks.
using BlockRow = std::array<Mask, block_size>;

constexpr BlockMask block_in(const BlockRow& rows, int column) {
    BlockMask cells = 0;
    for (int y = 0; y < block_size; ++y)
        cells |= static_cast<BlockMask>(rows[y] >> (column * block_size) & Block::row) << (y * block_size);
    return cells;
}

constexpr Mask columns_of(const BlockRow& rows) {
    return rows[0] | rows[1] | rows[2] | rows[3];
}

/// A bit for each block of a row that has any of these columns.
constexpr Mask blocks_with(Mask columns) {
    columns |= columns >> 2;
    columns = (columns | columns >> 1) & 0x1111'1111'1111'1111;
    columns = (columns | columns >> 3) & 0x0303'0303'0303'0303;
    columns = (columns | columns >> 6) & 0x000f'000f'000f'000f;
    // The product brings those four groups of four bits together at its top.
    return columns * 0x0001'0010'0100'1000 >> 48;
}

/// The reverse: all columns of these blocks.
constexpr Mask columns_in(Mask blocks) {
    blocks = (blocks | blocks << 24) & 0x0000'00ff'0000'00ff;
    blocks = (blocks | blocks << 12) & 0x000f'000f'000f'000f;
    blocks = (blocks | blocks << 6) & 0x0303'0303'0303'0303;
    return ((blocks | blocks << 3) & 0x1111'1111'1111'1111) * Block::row;
}

/// The first column of every block.
inline constexpr Mask first_columns = 0x1111'1111'1111'1111;

/// Gives each block's four bits the cells of one of its columns, from the top.
constexpr Mask column_of_blocks(const BlockRow& rows, int x) {
    Mask cells = 0;
    for (int y = 0; y < block_size; ++y) cells |= (rows[y] >> x & first_columns) << y;
    return cells;
}

/// `rows` points at the first of four.
constexpr void add_block(Mask* rows, int column, BlockMask cells) {
    for (int y = 0; y < block_size; ++y)
        rows[y] |= Mask{cells >> (y * block_size) & Block::row} << (column * block_size);
}

}  // namespace scree::liquid
