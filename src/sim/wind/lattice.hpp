#pragma once

// The staggered grid on which one step of the wind is solved: a MAC cell for each air cell, and the faces
// between them.

#include "scree/base/workers.hpp"
#include "sim/square.hpp"
#include "sim/wind/survey.hpp"

namespace scree::wind {

using namespace sided;

inline constexpr int outside = -1;

using BlockCells = Square<AirCell::size, Mask>;
inline constexpr std::array<Mask, 4> edges = BlockCells::edges;

constexpr Point corner_of(int block) {
    return Point{block % AirCell::across, block / AirCell::across} * AirCell::size;
}

constexpr Mask block_of(const MaskSquare& mask, int block) {
    return BlockCells::at(mask, corner_of(block));
}

/// The working state of one air cell during a step of the solver.
struct MacCell {
    MacCell(AirCell* own, Point first_cell, bool is_under_sky)
        : air_cell(own),
          corner(first_cell),
          volume(static_cast<float>(std::popcount(own->cells))),
          sees_sky(is_under_sky) {}

    AirCell* air_cell;
    Point corner;
    float volume;
    bool sees_sky;

    /// The change in velocity from everything but pressure, in cells per tick.
    Vec2 gain;
    /// The volume of air that fans and gusts add, in cells per tick.
    float source = 0;

    // The sums for advection. `inflow` is the fraction of the cell's air that is replaced in a step. The other
    // two are the incoming velocity and warmth, weighted by that fraction.
    float inflow = 0;
    Vec2 brought_velocity;
    float brought_warmth = 0;

    // These are indexed by `Side`, and filled in after the pressure solve. A flux is positive to the right or
    // downward, and an aperture is the open width in cells.
    std::array<float, 4> flux{};
    std::array<float, 4> aperture{};
    std::array<int, 4> neighbors{outside, outside, outside, outside};

    float speed_at(Side side) const {
        return along(side, air_cell->middle) +
               sign_of(side) * along(side, air_cell->stretch) * AirCell::size / 2;
    }
};

/// An opening between two MAC cells, or between one and the outside. An inner face is always on the right or
/// the bottom of `first`. Its speed is positive to the right or downward, and its aperture is its width in
/// cells.
struct Face {
    int first = 0;
    int second = outside;
    Side side = right;
    float aperture = 0;
    float speed = 0;
};

/// All the air that one step simulates, as MAC cells and the faces between them.
struct Lattice {
    /// The step's data for one chunk. `patches[i]` belongs to `Air::wind[i]`.
    struct Patch {
        Survey survey;
        /// The index of the MAC cell for each of the chunk's air cells, or `outside` for an unused one.
        std::vector<int> macs;
    };

    std::vector<Patch> patches;
    std::vector<MacCell> macs;
    std::vector<Face> faces;

    /// Returns the MAC cell that covers a grid cell, or null if there is none.
    MacCell* mac_at(const Air& air, Point cell) {
        const WindChunk* chunk = air.wind_in(chunk_of(cell));
        const AirCell* air_cell = chunk != nullptr ? chunk->air_cell_at(cell) : nullptr;
        return air_cell == nullptr
                   ? nullptr
                   : &macs[patches[chunk - air.wind.data()].macs[air_cell - chunk->air_cells.data()]];
    }
};

// The stages of a step, in order. Each has a source file of its own.

/// Adds the chunks in which something drives the air, and drops those that have been idle for a while. A new
/// chunk has no air cells until `lay_out` runs.
void wake_air(WindAccess& world, std::span<Chunk* const> awake);
/// Fits the air cells to the walls as they are now.
void lay_out(WindAccess& world, Lattice& lattice, Workers& workers);
/// Advects velocity and warmth, applies every force but pressure, and sets the speed of each face.
void apply_forces(WindAccess& world, Lattice& lattice);
/// Wakes the gas that is in moving air, and lifts dust.
void stir_atoms(WindAccess& world, const Lattice& lattice);

}  // namespace scree::wind
