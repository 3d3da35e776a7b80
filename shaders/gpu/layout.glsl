// The memory layout of the GPU engine's cells and tables. This file, moves.glsl and changes.glsl keep to what
// GLSL and C++ with GLM share, so that the host and the tests compile the same text.

// A cell is two 32-bit words, whose fields are listed here from the lowest bit up.
//
//   x                  material (8 bits), state (8), is tinted (1), heat (15)
//   y, if tinted       memory (8), RGB tint (24)
//   y, if not tinted   memory (8), shade (8), and in a cloner its sample's heat (the top 15)
//
// The rules for moves read only x. The memory is the material that a melt freezes into, or that a cloner
// copies. An atom that the GPU leaves inert has `boundary` as its material, and its real material as its
// memory.
const uint nothing = 0u;
const uint boundary = 255u;
const uint tinted_bit = 0x10000u;

const uint stages = 64u;
const uint burning_state = 64u;
const uint doused_state = 192u;

uint material_of(uint word) {
    return word & 255u;
}
uint state_of(uint word) {
    return word >> 8 & 255u;
}
bool is_tinted(uint word) {
    return (word & tinted_bit) != 0u;
}
// Returns a cell's heat, which runs from -2,345 to 29,440. The highest of the 15-bit values stand for the
// negative ones.
int heat_of(uint word) {
    int stored = int(word >> 17);
    return stored < 30000 ? stored : stored - 32768;
}
uint with_state(uint word, uint state) {
    return (word & ~0xff00u) | state << 8;
}
uint with_heat(uint word, int heat) {
    return (word & 0x1ffffu) | uint(clamp(heat, -2345, 29440)) << 17;
}
uint memory_of(uvec2 cell) {
    return cell.y & 255u;
}
uint shade_of(uvec2 cell) {
    return is_tinted(cell.x) ? 64u : cell.y >> 8 & 127u;
}

// Cells are stored tile by tile, so that a tile can be read back in one piece.
const int tile_bits = 6;
const int tile_side = 64;

int index_within_tile(ivec2 place) {
    return (place.y & (tile_side - 1)) * tile_side + (place.x & (tile_side - 1));
}

// Chances are in fixed point, and this is a probability of 1.
const uint certain = 1u << 24;

// Products are referred to by the index of their first entry in `lists`, or by 0 for no change. An entry has a
// material in its low byte, and above that the highest random value that picks it. This bit is added to the
// index if any product would hang in the air.
const uint would_hang_bit = 1u << 31;
// `lists` starts with this many words, one for each pair of materials, at first * 256 + second. Each is the
// number of the pair's reaction, counted from 1, or 0 for none. Further on, `lists` also holds sets of
// materials as bit sets of eight words. A set is referred to by its index, or by 0 for all materials.
const int pair_count = 65536;

const int no_heat = 1 << 20;

const uint airy_flag = 1u;
const uint liquid_flag = 2u;
const uint powder_flag = 4u;
const uint loose_flag = 8u;
const uint plasma_flag = 16u;
const uint cloner_flag = 32u;
const uint ignites_flag = 64u;
const uint douses_flag = 128u;
const uint reactive_flag = 256u;  // the material takes part in some reaction
const uint explosive_flag = 512u;
const uint waterproof_flag = 1024u;  // the material burns under water
const uint remembers_flag = 2048u;
const uint indestructible_flag = 4096u;
const uint keeps_color_flag = 8192u;

struct Transition {
    int at;
    int latent_heat;
    uint into;
};

struct Traits {
    uint flags;
    int weight;  // the rank by density, with air among the gases; -1 if it cannot move
    uint spread;
    int repose_run;
    int lifetime;
    uint decays_into;
    uint gives_off;
    uint activity;
    uint color;

    int heat;
    int conductance;
    int responsiveness;
    Transition when_hot;
    Transition when_cold;

    uint flammability;
    int ignites_at;
    int burn_time;
    int burn_heat;
    uint burns_into;
    uint flame;
};

const uint mutual_flag = 1u;  // more than one cell changes
const uint stains_flag = 2u;
const uint bleaches_flag = 4u;

struct Recipe {
    uint flags;
    uint chance;
    uint first_into;
    uint second_into;
    uint emits;
    int heat;
    int heating;
    int hotter_than;
    uint resting_on;
};

// A tile stays awake for this many steps after the last activity in it or in a neighboring tile.
const uint steps_to_sleep = 64u;

struct Tile {
    uint last_active_step;
    uint is_awake;
};
