#pragma once

#include <cstring>
#include "sim/fluid/tiles.hpp"
#include "sim/square.hpp"

namespace scree::flow {

using namespace fluid;

// Pressure is solved on blocks of 4 x 4 cells.

inline constexpr int block_size = 4;
inline constexpr int block_area = block_size * block_size;
inline constexpr int blocks_across = chunk_size / block_size;
/// The side of a node in the bulk, which is four blocks.
inline constexpr int wide_size = 2 * block_size;

/// A bit for each cell of a block, row by row.
using BlockMask = std::uint32_t;
using BlockCells = Square<block_size, BlockMask>;
inline constexpr BlockMask whole_block = BlockCells::whole;
inline constexpr BlockMask block_row = BlockCells::row;

/// By side: the cells along it, and those of the half that is nearer to it.
inline constexpr std::array<BlockMask, 4> edges = BlockCells::edges;
inline constexpr std::array<BlockMask, 4> halves{0x00FF, 0x3333, 0xCCCC, 0xFF00};

constexpr Point place_in_block(int index) {
    return {index % block_size, index / block_size};
}
constexpr int index_in_block(Point cell) {
    return (cell.y & (block_size - 1)) * block_size + (cell.x & (block_size - 1));
}
constexpr int block_in_tile(Point cell) {
    const Point local = within_chunk(cell);
    return local.y / block_size * blocks_across + local.x / block_size;
}

constexpr float count_of(BlockMask cells) {
    return static_cast<float>(std::popcount(cells));
}

/// `corner` is within the tile.
constexpr BlockMask block_of(const MaskSquare& mask, Point corner) {
    return BlockCells::at(mask, corner);
}

constexpr void add_block(MaskSquare& mask, Point corner, BlockMask block) {
    for (int y = 0; y < block_size; ++y)
        mask[corner.y + y] |= Mask{block >> (block_size * y) & block_row} << corner.x;
}

/// The cells along a side that have one of the next block's `cells` across from them.
constexpr BlockMask facing(Side side, BlockMask cells) {
    const int shift = is_vertical(side) ? block_area - block_size : block_size - 1;
    cells &= edges[opposite(side)];
    return sign_of(side) > 0 ? cells << shift : cells >> shift;
}

/// A value for each cell of a block. Loops over these are left for the compiler to vectorise.
template <class Value>
using Block = std::array<Value, block_area>;

inline Block<std::uint8_t> read_bytes(const Cells& cells, int plane, Point corner) {
    Block<std::uint8_t> bytes;
    const std::uint8_t* first = cells.row(plane, corner.y) + corner.x;
    for (int y = 0; y < block_size; ++y)
        std::memcpy(&bytes[y * block_size], first + y * chunk_size, block_size);
    return bytes;
}

/// From a low plane and the high one after it.
inline Block<std::int16_t> read_words(const Cells& cells, int low_plane, Point corner) {
    const Block<std::uint8_t> low = read_bytes(cells, low_plane, corner);
    const Block<std::uint8_t> high = read_bytes(cells, low_plane + 1, corner);
    Block<std::int16_t> words;
    for (int i = 0; i < block_area; ++i) words[i] = static_cast<std::int16_t>(low[i] | high[i] << 8);
    return words;
}

}  // namespace scree::flow
