#pragma once

// The state of a world's air: the weather, the sealed chambers and the wind.

#include <functional>
#include <optional>
#include <vector>

#include "scree/world/chunk.hpp"

namespace scree {

/// Atmospheric pressure, in the engine's unit of pressure. That unit is a force of one atom of water times one
/// cell per tick², on one face of a cell. The engine's gravity makes a cell 2.2 cm, so the atmosphere holds up
/// 475 cells of water.
inline constexpr float atmosphere = 475 * gravity;
inline constexpr float kilopascals_per_unit = 101.325F / atmosphere;
/// The highest pressure of a chamber, above atmospheric. Gas that would raise it further is lost.
inline constexpr float highest_pressure = 30 * atmosphere;
/// The highest wind speed along each axis, in cells a tick.
inline constexpr float fastest_wind = 12;
/// The limit on `AirCell::pressure`, in the same unit.
inline constexpr float highest_wind_pressure = 1000;
inline constexpr int widest_gust = 256;
/// The density of air for its forces on bodies, in atoms of water per cell. It is 25 times the true density,
/// because otherwise no sail could move anything that is made of such large cells.
inline constexpr float density_of_air = 0.03F;

constexpr float to_kelvins(double celsius) {
    return static_cast<float>(std::max(1.0, celsius - coldest_celsius));
}

/// The wind and the temperature of the open air.
struct Weather {
    Vec2 wind;  ///< cells a tick
    double celsius = room_celsius;

    friend bool operator==(const Weather&, const Weather&) = default;
};

/// The amount of gas that fills one cell of open air. Amounts are integers, so that dividing a space loses
/// none.
inline constexpr std::int64_t gas_in_a_cell = 1024;
inline constexpr std::int64_t most_gas = std::int64_t{1} << 44;

/// The amounts of gas in a sealed space, in the units of `gas_in_a_cell`.
struct Gas {
    std::int64_t air = 0;     ///< Air, and every other permanent gas.
    std::int64_t vapor = 0;   ///< Gas that is removed when its atoms condense or fade.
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

/// A space of air that is sealed, or that vents through a narrow neck. A space has a chamber only if it differs
/// from the open air or soon may. Every other space has the state of the open air, and takes no memory.
struct Chamber {
    struct Part {
        Point chunk;
        MaskSquare cells{};
    };

    std::vector<Part> parts;
    Rect box;
    int volume = 0;
    /// The true volume minus `volume`, in cells. The two differ because the grid shows pistons and liquid
    /// surfaces only in whole cells. `most_volume_offset` is the limit on the difference.
    float volume_offset = 0;
    float most_volume_offset = 0;

    Gas gas;
    int vapor_atoms = 0;
    float celsius = room_celsius;
    float pressure = 0;  ///< The gauge pressure (above atmospheric).
    /// The pressure at which the chamber last woke the liquid that it touches.
    float felt_pressure = 0;

    bool is_changing = false;
    bool has_bubbles_near = false;
    /// The volume of the bubbles near the chamber, in cells. Bubbles take gas from the chamber, and this is the
    /// limit on the total that they take, which is `lost_to_bubbles`.
    float room_in_bubbles = 0;
    float lost_to_bubbles = 0;

    bool contains(Point cell) const;
    /// Returns a copy in which each cell is mapped through `move`. A cell for which `move` returns nothing is
    /// dropped, with its share of the gas. Returns nothing if no cell is left.
    std::optional<Chamber> moved(const std::function<std::optional<Point>(Point)>& move) const;
};

/// One cell of the wind solver: a connected piece of the air in a block of 8 x 8 cells. Its velocity varies
/// linearly across the block.
struct AirCell {
    static constexpr int size = 8;
    static constexpr int across = chunk_size / size;

    int block = 0;  ///< The block's index within its chunk, row by row.
    Mask cells = 0;
    Vec2 middle;         ///< The velocity at the block's middle, in cells a tick.
    Vec2 stretch;        ///< The velocity gradients (dvx/dx, dvy/dy).
    Vec2 shear;          ///< The velocity gradients (dvx/dy, dvy/dx).
    float warmth = 0;    ///< degrees above the open air
    float pressure = 0;  ///< The pressure divided by the air's density.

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

/// The wind in one chunk whose air is awake.
struct WindChunk {
    static constexpr int blocks = AirCell::across * AirCell::across;

    Point position;
    /// How many steps of the wind have passed since anything drove this chunk's air.
    int idle_steps = 0;
    Mask windy_blocks = 0;  ///< A bit for each block whose wind is fast enough to carry anything.
    /// The first `blocks` entries are the first piece of each block, which may have no cells. The further
    /// pieces of divided blocks follow.
    std::vector<AirCell> air_cells;

    Mask windy_cells(int y) const {
        Mask cells = 0;
        for_each_bit(windy_blocks >> (y / AirCell::size * AirCell::across) & bit_range(0, AirCell::across - 1),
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
    float gas = 0;  ///< The volume of gas added at `cell`, in cells. A negative volume is removed.
    int radius = 0;
    Vec2 velocity;  ///< The velocity of the air within `radius`, in cells a tick.
    /// Whether the gas belongs to one atom of vapor, and is removed when that atom goes.
    bool is_vapor = false;
};

/// All of a world's air that is not simply the weather.
struct Air {
    Weather weather;
    std::vector<Chamber> chambers;
    std::vector<WindChunk> wind;    ///< The awake chunks, sorted by column and then row.
    std::vector<Gust> gas_sources;  ///< Added gas that a chamber may still take.
    std::vector<Gust> gusts;        ///< The gusts that the wind's next step will apply.
    /// The areas drawn on since the last tick. A space there keeps its pressure, whatever its new size.
    std::vector<Rect> redrawn;

    bool is_still() const;
    const Chamber* chamber_at(Point cell) const;
    /// Returns the wind of a chunk, or null if its air is asleep.
    const WindChunk* wind_in(Point chunk) const;
    const AirCell* air_cell_at(Point cell) const;
    Vec2 wind_at(Point cell) const;
    bool blows_at(Rect box) const;
    /// Whether wind or a changing chamber could move a body that sleeps in this box.
    bool stirs(Rect box) const;
};

}  // namespace scree
