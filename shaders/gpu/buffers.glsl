// The buffers and functions that the rules in moves.glsl and changes.glsl need when they run on the GPU.
// device.cpp binds the buffers in this order.

layout(std430, binding = 0) COHERENCE buffer Cells { uvec2 cells[]; };
layout(std430, binding = 1) writeonly buffer NextCells { uvec2 next_cells[]; };
layout(std430, binding = 2) readonly buffer AllTraits { Traits traits[]; };
layout(std430, binding = 3) readonly buffer Recipes { Recipe recipes[]; };
layout(std430, binding = 4) readonly buffer Lists { uint lists[]; };
layout(std430, binding = 5) buffer Tiles { Tile tiles[]; };
// The list of awake tiles. Its first three words are also the arguments of the passes' indirect dispatch.
layout(std430, binding = 6) buffer AwakeList { uint awake_count; uint unused[2]; uint awake_tiles[]; };

uniform ivec2 world_size;
uniform int beyond;  // the material outside the world
uniform int steps;
uniform int tick;
uniform uint key;
uniform int air_heat;

bool is_inside(ivec2 place) {
    return all(lessThan(uvec2(place), uvec2(world_size)));
}

int tiles_across() {
    return (world_size.x + tile_side - 1) >> tile_bits;
}

int tile_of(ivec2 place) {
    return (place.y >> tile_bits) * tiles_across() + (place.x >> tile_bits);
}

int index_of(ivec2 place) {
    return tile_of(place) * tile_side * tile_side + index_within_tile(place);
}

uvec2 cell_at(ivec2 place) {
    return is_inside(place) ? cells[index_of(place)] : uvec2(beyond, 0);
}

uint word_at(ivec2 place) {
    return is_inside(place) ? cells[index_of(place)].x : uint(beyond);
}

bool is_awake(ivec2 place) {
    return !is_inside(place) || tiles[tile_of(place)].is_awake != 0u;
}

// `stir` records that something happened or may happen at a place, which keeps its tile awake. Calls are
// frequent, so those for awake tiles only set this flag, and the shader marks its own tile once at its end.
bool is_own_tile_active = false;

void mark_tile_active(ivec2 place) {
    if (is_inside(place)) tiles[tile_of(place)].last_active_step = uint(steps);
}

void stir(ivec2 place) {
    if (is_awake(place))
        is_own_tile_active = true;
    else
        mark_tile_active(place);
}

// Returns the cell of this invocation. A work group covers four rows of one awake tile.
ivec2 own_place() {
    int tile = int(awake_tiles[gl_WorkGroupID.x]);
    return ivec2(tile % tiles_across(), tile / tiles_across()) * tile_side +
           ivec2(gl_LocalInvocationID.x, gl_GlobalInvocationID.y);
}
