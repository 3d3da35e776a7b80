#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "scree/world/chunk.hpp"

namespace scree {

/// The engine's unit of pressure is an atom of water times a cell a tick per tick, on one face of a cell. With
/// its gravity a cell is 2.2 cm, and the atmosphere holds up 475 cells of water.
inline constexpr float atmosphere = 475 * gravity;
inline constexpr float kilopascals_per_unit = 101.325F / atmosphere;
/// Above the atmosphere's. Gas that would raise it further is lost.
inline constexpr float highest_pressure = 30 * atmosphere;
/// Cells a tick, along each axis.
inline constexpr float fastest_wind = 12;
/// As `AirCell` has it.
inline constexpr float highest_wind_pressure = 1000;
inline constexpr int widest_gust = 256;
/// Of air as bodies feel it, in atoms of water. It is 25 times the true one, or no sail could move anything
/// that is made of cells so large.
inline constexpr float density_of_air = 0.03F;

constexpr float to_kelvins(double celsius) {
    return static_cast<float>(std::max(1.0, celsius - coldest_celsius));
}

/// The open air.
struct Weather {
    Vec2 wind;  ///< cells a tick
    double celsius = room_celsius;

    friend bool operator==(const Weather&, const Weather&) = default;
};

/// Amounts of gas are integers, so that dividing a space loses none. This much fills a cell of the open air.
inline constexpr std::int64_t gas_in_a_cell = 1024;
inline constexpr std::int64_t most_gas = std::int64_t{1} << 44;

/// What a sealed space holds.
struct Gas {
    std::int64_t air = 0;     ///< and all else that stays a gas
    std::int64_t vapor = 0;   ///< goes when its atoms condense or fade
    std::int64_t oxygen = 0;  ///< the part of the air that can still feed a fire

    std::int64_t total() const { return air + vapor; }
    Gas times(double share) const {
        const auto part = [&](std::int64_t amount) {
            return static_cast<std::int64_t>(std::min(static_cast<double>(amount) * share, double{most_gas}));
        };
        return {part(air), part(vapor), part(oxygen)};
    }
    friend Gas operator+(Gas a, Gas b) { return {a.air + b.air, a.vapor + b.vapor, a.oxygen + b.oxygen}; }
    friend Gas operator-(Gas a, Gas b) { return {a.air - b.air, a.vapor - b.vapor, a.oxygen - b.oxygen}; }
};

/// A sealed space, or one that vents through a neck, which differs from the open air or soon may. Any other is
/// as the open air is, and takes no memory.
struct Chamber {
    struct Part {
        Point chunk;
        MaskSquare cells{};
    };

    std::vector<Part> parts;
    Rect box;
    int volume = 0;
    /// Pistons and surfaces show in whole cells. This is how much larger it truly is, and the most that may be.
    float lag = 0;
    float most_lag = 0;

    Gas gas;
    int vapor_atoms = 0;
    float celsius = room_celsius;
    float pressure = 0;       ///< above the atmosphere's
    float felt_pressure = 0;  ///< its pressure when it last woke the liquid that it touches

    bool is_changing = false;
    bool has_bubbles_near = false;
    /// In cells. Bubbles take gas from it, but in all no more than those that are near it could hold.
    float room_in_bubbles = 0;
    float lost_to_bubbles = 0;

    bool contains(Point cell) const;
    /// A copy with each cell where `move` takes it. A cell for which `move` gives nothing is dropped, with its
    /// share of the gas. Returns nothing if no cell is left.
    std::optional<Chamber> moved(const std::function<std::optional<Point>(Point)>& move) const;
};

/// The moving air of one connected piece of a block of 8 x 8 cells.
struct AirCell {
    static constexpr int size = 8;
    static constexpr int across = chunk_size / size;

    int block = 0;  ///< within its chunk, row by row
    Mask cells = 0;
    Vec2 middle;         ///< cells a tick
    Vec2 stretch;        ///< how x changes for each cell to the right, and y for each cell down
    Vec2 shear;          ///< how x changes for each cell down, and y for each cell to the right
    float warmth = 0;    ///< degrees above the open air
    float pressure = 0;  ///< for air of unit density

    static constexpr int block_of(Point cell) {
        return within_chunk(cell).y / size * across + within_chunk(cell).x / size;
    }
    static constexpr int bit_of(Point cell) { return (cell.y & (size - 1)) * size + (cell.x & (size - 1)); }

    Vec2 velocity_at(Point cell) const {
        const Vec2 offset =
            center_of({cell.x & (size - 1), cell.y & (size - 1)}) - Vec2{size / 2.0F, size / 2.0F};
        return middle +
               Vec2{stretch.x * offset.x + shear.x * offset.y, shear.y * offset.x + stretch.y * offset.y};
    }
};

/// A chunk whose air is awake.
struct WindChunk {
    static constexpr int blocks = AirCell::across * AirCell::across;

    Point position;
    int idle_steps = 0;
    Mask brisk_blocks = 0;  ///< where it is fast enough to carry anything
    /// The first piece of each block, which may have no cells; and then the others.
    std::vector<AirCell> air_cells;

    Mask brisk_cells(int y) const {
        Mask cells = 0;
        for_each_bit(brisk_blocks >> (y / AirCell::size * AirCell::across) & bit_range(0, AirCell::across - 1),
                     [&](int x) { cells |= bit_range(0, AirCell::size - 1) << (x * AirCell::size); });
        return cells;
    }

    const AirCell* air_cell_at(Point cell) const {
        const int block = AirCell::block_of(cell);
        if (has_bit(air_cells[block].cells, AirCell::bit_of(cell))) return &air_cells[block];
        for (std::size_t index = blocks; index < air_cells.size(); ++index)
            if (air_cells[index].block == block && has_bit(air_cells[index].cells, AirCell::bit_of(cell)))
                return &air_cells[index];
        return nullptr;
    }
};

/// Something that a tool, a blast or a vent does to the air around a cell.
struct Gust {
    Point cell;
    float gas = 0;  ///< cells of it that are added there, or taken
    int radius = 0;
    Vec2 velocity;          ///< of the air within that
    bool is_vapor = false;  ///< the gas comes with one atom of vapor, and goes when that does
};

/// All of a world's air that is not simply the weather.
struct Air {
    Weather weather;
    std::vector<Chamber> chambers;
    std::vector<WindChunk> wind;  ///< by column and then row
    std::vector<Gust> puffs;      ///< gas that a chamber may yet take
    std::vector<Gust> gusts;      ///< for the wind's next step
    std::vector<Rect> redrawn;  ///< since the last tick; space there keeps its pressure, whatever its new size

    bool is_still() const;
    const Chamber* chamber_at(Point cell) const;
    /// Null where the air sleeps.
    const WindChunk* wind_in(Point chunk) const;
    const AirCell* air_cell_at(Point cell) const;
    Vec2 wind_at(Point cell) const;
    bool blows_at(Rect box) const;
    /// Whether it could move a body that sleeps in this box.
    bool stirs(Rect box) const;
};

}  // namespace scree
