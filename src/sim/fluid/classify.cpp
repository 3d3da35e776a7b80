#include "sim/fluid/tiles.hpp"
#include "sim/vector/targets.hpp"

// Highway includes this file again for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/fluid/classify.cpp"
#include <hwy/foreach_target.h>

#include "sim/vector/cell_rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

Mask settled_grains(const Cells& cells, int y, const Bands& bands) {
    const std::uint8_t* materials = cells.row(material_plane, y);
    const Mask loose =
        rows::less_than(materials, bands.first_fixed) & ~rows::less_than(materials, bands.first_loose);
    return loose & ~rows::among(materials, bands.liquids) & ~falling_in(cells, y, bands) &
           ~held_by_magnet_in(cells, y);
}

/// Which of some columns have liquid under the grains at the top of a chunk.
Mask buoyed_from(const Cells& cells, Mask columns, const Bands& bands) {
    Mask buoyed = 0;
    for (int y = 0; y < chunk_size && columns != 0; ++y) {
        buoyed |= columns & rows::among(cells.row(material_plane, y), bands.liquids);
        columns &= settled_grains(cells, y, bands);
    }
    return buoyed;
}

/// Whether there is liquid under a heap whose top has changed, in this chunk or the next.
bool has_raft(const Cells& cells, const Cells& lower, int y, const Bands& bands) {
    Mask columns = settled_grains(cells, y, bands);
    for (++y; y < chunk_size && columns != 0; ++y) {
        if ((columns & rows::among(cells.row(material_plane, y), bands.liquids)) != 0) return true;
        columns &= settled_grains(cells, y, bands);
    }
    return buoyed_from(lower, columns, bands) != 0;
}

/// A film of moving liquid that is one or two cells thick cannot hold any pressure, so it does not seal air.
void open_films(fluid::Tile& tile) {
    const auto air_at = [&](int y) { return y >= 0 && y < chunk_size ? tile.air[y] : 0; };
    for (int y = 0; y < chunk_size; ++y) {
        const Mask air = tile.air[y];
        const Mask wet = tile.flowing[y] | tile.adrift[y];
        if (wet == 0) continue;
        const Mask upright = (air << 1 & (air >> 1 | (air >> 2 & wet >> 1))) | (air >> 1 & air << 2 & wet << 1);
        const Mask level = (air_at(y - 1) & (air_at(y + 1) | air_at(y + 2))) | (air_at(y - 2) & air_at(y + 1));
        tile.pores[y] |= wet & (upright | level);
    }
}

void classify_rows(const Matter& matter, fluid::Tile& tile) {
    const Bands& bands = matter.materials->bands();
    const Chunk& chunk = matter.grid.chunk(tile.position);
    const Cells& cells = chunk.cells;
    const bool has_states = cells.has(state_plane);
    tile.bodies = chunk.owned;
    Mask buoyed = 0;
    if (matter.grid.holds_chunk(tile.position))
        buoyed = buoyed_from(matter.grid.chunk(tile.position + below).cells,
                             settled_grains(cells, last_in_chunk, bands), bands);
    for (int y = last_in_chunk; y >= 0; --y) {
        const std::uint8_t* materials = cells.row(material_plane, y);
        const Mask empty = rows::equal_to(materials, empty_id);
        const Mask movable = rows::less_than(materials, bands.first_fixed);
        const Mask free = ~tile.bodies[y];
        Mask air = empty;
        Mask vacant = empty;
        Mask liquid = 0;
        Mask flowing = 0;
        Mask grains = 0;
        Mask adrift = 0;
        if ((movable & ~empty) != 0) {
            const Mask liquids = rows::among(materials, bands.liquids);
            air = rows::less_than(materials, bands.first_loose) | (falling_in(cells, y, bands) & movable);
            vacant = rows::less_than(materials, bands.first_flyer);
            liquid = liquids & ~air & free;
            flowing = liquid & flowing_in(cells, y);
            grains = movable & ~(air | liquids);
        }
        if ((air | liquid) != all_bits) adrift = (grains & buoyed) | rows::among(materials, bands.swimmers);
        if (adrift != 0) adrift &= ~held_by_magnet_in(cells, y);
        const Mask wall = ~(liquid | ((adrift | air) & free));
        tile.pores[y] = (grains | (has_states && wall != 0 ? burning_in(cells, y) : 0)) & wall;
        tile.wall[y] = wall;
        tile.liquid[y] = liquid;
        tile.adrift[y] = adrift & free;
        tile.air[y] = air & free;
        tile.vacant[y] = vacant;
        tile.empty[y] = empty;
        tile.flowing[y] = flowing;
        buoyed = liquid | adrift;
    }
    if (!is_clear(tile.flowing)) open_films(tile);
}

bool has_solid_rows(const Matter& matter, const Chunk& chunk) {
    Mask found = 0;
    for (int y = 0; y < chunk_size; ++y)
        found |= rows::among(chunk.cells.row(material_plane, y), matter.materials->bands().solids);
    return found != 0;
}

MaskSquare rows_of_material(const Chunk& chunk, MaterialId material) {
    MaskSquare found;
    for (int y = 0; y < chunk_size; ++y)
        found[y] = rows::equal_to(chunk.cells.row(material_plane, y), material);
    return found;
}

fluid::PressureSources pressure_sources_in(const Matter& matter, const Chunk& chunk) {
    fluid::PressureSources found;
    for (Mask left = chunk.heated_rows; left != 0; left &= left - 1) {
        const int y = lowest_bit(left);
        const std::uint8_t* high = chunk.cells.row(heat_high_plane, y);
        found.heated[y] = ~rows::equal_to(high, 0) & ~rows::equal_to(high, UINT8_MAX);
        const std::uint8_t* materials = chunk.cells.row(material_plane, y);
        const std::uint8_t* states = chunk.cells.row(state_plane, y);
        const Mask gases =
            rows::less_than(materials, matter.materials->bands().first_flyer) & ~rows::equal_to(states, 0);
        for (Mask each = gases; each != 0; each &= each - 1)
            found.fresh[y] |= bit_if(Atom{.state = states[lowest_bit(each)]}.is_fresh(), lowest_bit(each));
    }
    return found;
}

bool has_liquid_rows(const CellAccess& world, const Chunk& chunk) {
    const Bands& bands = world.materials->bands();
    for (Mask left = chunk.heated_rows; left != 0; left &= left - 1) {
        const int y = lowest_bit(left);
        const Mask liquid = rows::among(chunk.cells.row(material_plane, y), bands.liquids);
        if (liquid != 0 && (liquid & ~falling_in(chunk.cells, y, bands)) != 0) return true;
    }
    // A row is awake for two ticks when a grain slides there.
    return world.clock.tick % 2 == 0 && chunk.awake_rows != 0 &&
           has_raft(chunk.cells, world.grid.chunk(chunk.position + below).cells, highest_bit(chunk.awake_rows),
                    bands);
}

std::optional<Point> inversion_in(const Chunk& chunk, const fluid::Tile& tile) {
    const auto materials = [&](int y) { return chunk.cells.row(material_plane, y); };
    for (int y = 1; y < chunk_size - 2; ++y) {
        Mask found = tile.liquid[y - 1] & tile.liquid[y] & tile.liquid[y + 1] & tile.liquid[y + 2];
        if (found != 0) found &= rows::less(materials(y + 1), materials(y));
        if (found != 0) found &= rows::less(materials(y + 2), materials(y - 1));
        if (found != 0) return chunk.origin() + Point{lowest_bit(found), y};
    }
    return std::nullopt;
}

bool has_fast_rows(const Chunk& chunk, float speed) {
    const auto slowest = static_cast<std::int8_t>(Current::at({speed, 0}).speed_x >> 8);
    for (const int plane : {speed_x_high_plane, speed_y_high_plane})
        for (int y = 0; y < chunk_size && chunk.cells.has(plane); ++y)
            if (const std::uint8_t* speeds = chunk.cells.row(plane, y);
                (rows::signed_less_than(speeds, static_cast<std::int8_t>(-slowest)) |
                 ~rows::signed_less_than(speeds, slowest)) != 0)
                return true;
    return false;
}

}  // namespace
}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(classify_rows);
HWY_EXPORT(rows_of_material);
HWY_EXPORT(has_liquid_rows);
HWY_EXPORT(has_fast_rows);
HWY_EXPORT(inversion_in);
HWY_EXPORT(has_solid_rows);
HWY_EXPORT(pressure_sources_in);

void fluid::classify(const Matter& matter, Tile& tile) {
    tile.open_sky = tile.sealed = tile.bubbles = tile.marked = {};
    HWY_DYNAMIC_DISPATCH(classify_rows)(matter, tile);
}

bool fluid::has_solids(const Matter& matter, const Chunk& chunk) {
    return HWY_DYNAMIC_DISPATCH(has_solid_rows)(matter, chunk);
}

MaskSquare fluid::cells_of(const Chunk& chunk, MaterialId material) {
    return HWY_DYNAMIC_DISPATCH(rows_of_material)(chunk, material);
}

fluid::PressureSources fluid::find_pressure_sources(const Matter& matter, const Chunk& chunk) {
    return HWY_DYNAMIC_DISPATCH(pressure_sources_in)(matter, chunk);
}

bool fluid::has_awake_liquid(const CellAccess& world, const Chunk& chunk) {
    return HWY_DYNAMIC_DISPATCH(has_liquid_rows)(world, chunk);
}

std::optional<Point> fluid::find_inversion(const Chunk& chunk, const Tile& tile) {
    return HWY_DYNAMIC_DISPATCH(inversion_in)(chunk, tile);
}

bool fluid::has_fast_liquid(const Chunk& chunk, float speed) {
    return HWY_DYNAMIC_DISPATCH(has_fast_rows)(chunk, speed);
}

}  // namespace scree
#endif
