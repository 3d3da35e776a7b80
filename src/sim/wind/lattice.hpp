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

/// An air cell, while a step works on it.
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

    Vec2 gain;         ///< of velocity, before pressure
    float source = 0;  ///< cells a tick

    // What flows in: the share of it that is replaced in a step, and the sums of that times what it brings.
    float inflow = 0;
    Vec2 brought_velocity;
    float brought_warmth = 0;

    // By side, once the pressure is known. Fluxes count along the axis.
    std::array<float, 4> flux{};
    std::array<float, 4> aperture{};
    std::array<int, 4> neighbors{outside, outside, outside, outside};

    float speed_at(Side side) const {
        return along(side, air_cell->middle) +
               sign_of(side) * along(side, air_cell->stretch) * AirCell::size / 2;
    }
};

/// An opening to the right or down, or any way to the outside. Its speed counts along the axis.
struct Face {
    int first = 0;
    int second = outside;
    Side side = right;
    float aperture = 0;
    float speed = 0;
};

/// A step's air, as MAC cells and the faces between them.
struct Lattice {
    /// Beside each chunk of the wind.
    struct Patch {
        Survey survey;
        std::vector<int> macs;  ///< by air cell
    };

    std::vector<Patch> patches;
    std::vector<MacCell> macs;
    std::vector<Face> faces;

    /// Null if there is none.
    MacCell* mac_at(const Air& air, Point cell) {
        const WindChunk* chunk = air.wind_in(chunk_of(cell));
        const AirCell* air_cell = chunk != nullptr ? chunk->air_cell_at(cell) : nullptr;
        return air_cell == nullptr
                   ? nullptr
                   : &macs[patches[chunk - air.wind.data()].macs[air_cell - chunk->air_cells.data()]];
    }
};

// The parts of a step, in order. Each has a file.

/// Adds the chunks whose air has something to do, with no air cells, and drops those that have come to rest.
void wake_air(WindAccess& world, std::span<Chunk* const> awake);
/// Fits the air cells to the walls as they are now.
void lay_out(WindAccess& world, Lattice& lattice, Workers& workers);
/// Gives each face its speed, with all that acts on it but pressure, and moves heat.
void apply_forces(WindAccess& world, Lattice& lattice);
/// Wakes the gas that is in moving air, and lifts dust.
void stir_atoms(WindAccess& world, const Lattice& lattice);

}  // namespace scree::wind
