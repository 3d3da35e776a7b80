#pragma once

#include "scree/base/workers.hpp"
#include "sim/square.hpp"
#include "sim/wind/survey.hpp"

namespace scree::wind {

using namespace sided;

inline constexpr int outside = -1;

using BlockCells = Square<Breeze::size, Mask>;
inline constexpr std::array<Mask, 4> edges = BlockCells::edges;

constexpr Point corner_of(int block) {
    return Point{block % Breeze::across, block / Breeze::across} * Breeze::size;
}

constexpr Mask block_of(const MaskSquare& mask, int block) {
    return BlockCells::at(mask, corner_of(block));
}

/// A breeze, while a step works on it.
struct Node {
    Node(Breeze* own, Point first_cell, bool is_under_sky)
        : breeze(own),
          corner(first_cell),
          volume(static_cast<float>(std::popcount(own->cells))),
          sees_sky(is_under_sky) {}

    Breeze* breeze;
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
        return along(side, breeze->middle) + sign_of(side) * along(side, breeze->stretch) * Breeze::size / 2;
    }
};

/// An opening to the right or down, or any way to the outside. Its speed counts along the axis.
struct Link {
    int first = 0;
    int second = outside;
    Side side = right;
    float aperture = 0;
    float speed = 0;
};

/// A step's air, as nodes and the links between them.
struct Lattice {
    /// Beside each chunk of the wind.
    struct Patch {
        Survey survey;
        std::vector<int> nodes;  ///< by breeze
    };

    std::vector<Patch> patches;
    std::vector<Node> nodes;
    std::vector<Link> links;

    /// Null if there is none.
    Node* node_at(const Air& air, Point cell) {
        const WindChunk* chunk = air.wind_in(chunk_of(cell));
        const Breeze* breeze = chunk != nullptr ? chunk->breeze_at(cell) : nullptr;
        return breeze == nullptr
                   ? nullptr
                   : &nodes[patches[chunk - air.wind.data()].nodes[breeze - chunk->breezes.data()]];
    }
};

// The parts of a step, in order. Each has a file.

/// Adds the chunks whose air has something to do, with no breezes, and drops those that have come to rest.
void wake_air(World& world, std::span<Chunk* const> awake);
/// Fits the breezes to the walls as they are now.
void lay_out(World& world, Lattice& lattice, Workers& workers);
/// Gives each link its speed, with all that acts on it but pressure, and moves heat.
void apply_forces(World& world, Lattice& lattice);
/// Wakes the gas that is in moving air, and lifts dust.
void stir_atoms(World& world, const Lattice& lattice);

}  // namespace scree::wind
