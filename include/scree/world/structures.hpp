#pragma once

// What a world remembers about the damage to its terrain, and about the checks of stress that are still to be
// made. docs/solvers/stress.md describes how it is used.

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "scree/world/chunk.hpp"

namespace scree {

/// What holds a world's structures up.
enum class StructureMode : std::uint8_t {
    AsDrawn,  ///< Whatever is drawn stands, until damage has doubled its stress.
    Strict,   ///< Only the strength of the materials counts.
};
inline constexpr std::array<std::string_view, 2> structure_mode_names{"as_drawn", "strict"};

/// Stress is solved on blocks of 8 x 8 cells, so that one `Mask` has a bit for each cell of a block, row by
/// row. A chunk has 8 x 8 blocks, so another `Mask` has a bit for each block of a chunk.
namespace stress_block {
inline constexpr int size = 8;
inline constexpr int area = size * size;

/// The block that contains a cell, or the chunk that contains a block.
constexpr Point containing(Point p) {
    return {p.x >> 3, p.y >> 3};
}
/// The bit of a cell in its block, or of a block in its chunk.
constexpr int bit_of(Point p) {
    return (p.y & (size - 1)) * size + (p.x & (size - 1));
}
/// The cell that a bit of a block stands for, or the block that a bit of a chunk stands for.
constexpr Point place_of(Point container, int index) {
    return container * size + Point{index % size, index / size};
}
}  // namespace stress_block

/// A force that a contact or a joint puts on a body or on the terrain, in weights of an atom of water.
struct PointLoad {
    int body = 0;  ///< The terrain's id is 0.
    Vec2 point;
    Vec2 force;
    float torque = 0;
};

/// One chunk's record of damage.
struct DamagedChunk {
    Point position;
    Mask due = 0;  ///< the blocks whose stress is to be checked
    /// For each block, the cells of terrain that have been destroyed or have fallen. With these put back, a
    /// structure is as it was drawn.
    std::array<Mask, stress_block::area> lost{};
};

/// The state of a world's structures. Each damaged body keeps its own in `Body::stress`.
struct StructureState {
    StructureMode mode = StructureMode::AsDrawn;
    std::vector<DamagedChunk> chunks;  ///< sorted by column and then by row

    Point last_checked;           ///< Chunks take turns, and this one had the last.
    std::optional<Point> urgent;  ///< A chunk in which something has just cracked goes first.
    int work_owed = 0;            ///< in elements; no check starts until the ticks have paid this off

    /// Returns null if the chunk has no record.
    const DamagedChunk* find(Point chunk) const;
    /// Returns a chunk's record, and adds one if need be.
    DamagedChunk& claim(Point chunk);

    /// Remembers that a cell of terrain is gone. A strict world has no use for that, and ignores it.
    void note_loss(Point cell);
    /// Forgets the losses in an area and beside it. A solid that is drawn there must not seem to lean on them.
    void forget_losses(Rect area);
    /// Asks for a check of the block that has this cell.
    void mark_due(Point cell);
    /// Whether no check is waiting.
    bool is_idle() const;
};

}  // namespace scree
