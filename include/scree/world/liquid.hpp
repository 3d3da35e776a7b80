#pragma once

// The state that the liquid solver keeps between ticks: pressures, and what decides when liquid sleeps.

#include <vector>

#include "scree/world/grid.hpp"

namespace scree {

/// The limit on the magnitude of a stored liquid pressure. It is over 1,500 atmospheres.
inline constexpr float largest_liquid_pressure = 1e5F;

/// What the liquid solver remembers about one chunk between ticks.
struct LiquidChunk {
    static constexpr int block_size = 4;
    static constexpr int blocks_across = chunk_size / block_size;
    static constexpr int blocks = blocks_across * blocks_across;
    /// Two special signatures. The first marks a chunk with no sleeping liquid. The second matches no chunk, so
    /// it forces the liquid to wake.
    static constexpr std::uint64_t no_sleeping_liquid = 0;
    static constexpr std::uint64_t must_wake = 1;

    /// A further connected piece of a block that a wall divides.
    struct Piece {
        int block = 0;
        std::uint16_t cells = 0;  ///< a bit for each cell of the block, row by row
        float pressure = 0;
    };

    Point position;
    /// A hash of the sleeping liquid and its walls. The liquid wakes when the chunk no longer matches it.
    std::uint64_t signature = no_sleeping_liquid;
    bool needs_levelling = false;
    /// The last solve's pressure at the middle of each block, row by row. It starts the next solve, and it is
    /// what sensors, bursting and the view read.
    std::array<float, blocks> pressures{};
    std::vector<Piece> pieces;

    static constexpr int block_of(Point cell) {
        return within_chunk(cell).y / block_size * blocks_across + within_chunk(cell).x / block_size;
    }
    static constexpr int bit_of(Point cell) {
        return (cell.y & (block_size - 1)) * block_size + (cell.x & (block_size - 1));
    }

    /// The pressure at the middle of the piece of a block that has this cell.
    float pressure_around(Point cell) const;
};

/// For how long a pool has been slow. Pools have no lasting identity, so one of its cells stands for it.
struct SleepTimer {
    Point cell;
    int ticks = 0;
    int nearly_slow_ticks = 0;  ///< for how long it has stayed under twice the speeds that count as slow
    std::uint64_t shape = 0;    ///< a hash of its cells, if it is a puddle
};

/// The liquid solver's state, apart from the velocities that the atoms carry.
struct LiquidState {
    /// The chunks that have liquid, sorted by column and then row.
    std::vector<LiquidChunk> chunks;
    std::vector<SleepTimer> timers;

    /// Returns a chunk's record, or null if the solver knows of no liquid there.
    const LiquidChunk* find(Point chunk) const;
    LiquidChunk* find(Point chunk);
    /// Returns a chunk's record, and adds one if necessary.
    LiquidChunk& claim(Point chunk);
    void forget(Point chunk);

    /// Wakes the sleeping liquid in these cells and beside them, at the next tick.
    void wake(Rect area, Grid& grid);
};

}  // namespace scree
