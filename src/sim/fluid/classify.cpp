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
    constexpr int reach = 2;
    std::array<Mask, chunk_size + 2 * reach> padded{};
    std::ranges::copy(tile.air, &padded[reach]);
    const auto air_at = [&](int y) { return padded[y + reach]; };
    for (int y = 0; y < chunk_size; ++y) {
        const Mask air = tile.air[y];
        const Mask wet = tile.flowing[y] | tile.adrift[y];
        const Mask upright = (air << 1 & (air >> 1 | (air >> 2 & wet >> 1))) | (air >> 1 & air << 2 & wet << 1);
        const Mask level = (air_at(y - 1) & (air_at(y + 1) | air_at(y + 2))) | (air_at(y - 2) & air_at(y + 1));
        tile.pores[y] |= wet & (upright | level);
    }
}

/// Gives the cells of a row that are not empty their masks. `buoyed` has the columns that have liquid under
/// them.
HWY_INLINE void classify_row(const Bands& bands, const Cells& cells, int y, Mask buoyed, fluid::Tile& tile) {
    const Mask empty = tile.empty[y];
    const RowMaterials sorted(cells.row(material_plane, y), ~empty);
    const Mask movable = sorted.less_than(bands.first_fixed);
    const Mask free = ~tile.bodies[y];
    Mask air = empty;
    Mask liquid = 0;
    Mask grains = 0;
    Mask adrift = 0;
    if (movable != 0) {
        const Mask liquids = sorted.among(bands.liquids);
        const Mask airy = sorted.less_than(bands.first_loose);
        air |= airy | (movable & ~rows::signed_less_than(cells.row(fall_plane, y), fall::slowest));
        if (airy != 0) tile.vacant[y] |= sorted.less_than(bands.first_flyer);
        liquid = liquids & ~air & free;
        if (liquid != 0) tile.flowing[y] = liquid & flowing_in(cells, y);
        grains = movable & ~(air | liquids);
    }
    if ((air | liquid) != all_bits) adrift = (grains & buoyed) | sorted.among(bands.swimmers);
    if (adrift != 0) adrift &= ~held_by_magnet_in(cells, y);
    const Mask wall = ~(liquid | ((adrift | air) & free));
    tile.pores[y] = (grains | (wall != 0 && cells.has(state_plane) ? burning_in(cells, y) : 0)) & wall;
    tile.wall[y] = wall;
    tile.liquid[y] = liquid;
    tile.adrift[y] = adrift & free;
    tile.air[y] = air & free;
}

void classify_rows(const Matter& matter, fluid::Tile& tile) {
    const Bands& bands = matter.materials->bands();
    const Chunk& chunk = matter.grid.chunk(tile.position);
    const bool is_inside = matter.grid.holds_chunk(tile.position);
    const bool is_boundary = !is_inside && matter.grid.edges() == Edges::Closed;
    for (int y = 0; y < chunk_size; ++y) {
        tile.liquid[y] = tile.adrift[y] = tile.pores[y] = tile.flowing[y] = 0;
        tile.open_sky[y] = tile.sealed[y] = tile.bubbles[y] = tile.marked[y] = 0;
    }
    tile.bodies = chunk.owned;
    for (int y = 0; y < chunk_size; ++y)
        tile.empty[y] = is_boundary ? 0 : rows::equal_to(chunk.cells.row(material_plane, y), empty_id);
    for (int y = 0; y < chunk_size; ++y) {
        tile.vacant[y] = tile.empty[y];
        tile.air[y] = tile.empty[y] & ~tile.bodies[y];
        tile.wall[y] = ~tile.air[y];
    }
    if (is_boundary) return;
    Mask buoyed = 0;
    if (is_inside)
        buoyed = buoyed_from(matter.grid.chunk(tile.position + below).cells,
                             settled_grains(chunk.cells, last_in_chunk, bands), bands);
    for (int y = last_in_chunk; y >= 0; --y) {
        if (tile.empty[y] != all_bits) classify_row(bands, chunk.cells, y, buoyed, tile);
        buoyed = tile.liquid[y] | tile.adrift[y];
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
    constexpr int depth = LiquidChunk::block_size;
    for (int y = depth - 1; y < chunk_size - depth; ++y) {
        Mask found = tile.liquid[y];
        for (int away = 0; away < depth && found != 0; ++away)
            found &= tile.liquid[y - away] & tile.liquid[y + 1 + away] &
                     rows::less(materials(y + 1 + away), materials(y - away));
        if (found != 0) return chunk.origin() + Point{lowest_bit(found), y};
    }
    return std::nullopt;
}

bool has_fast_rows(const Chunk& chunk, float speed) {
    const int slowest = Current::at({speed, 0}).speed_x >> 8;
    // The shift takes the high bytes of all slower speeds to below twice that.
    const auto is_fast = [&](int plane) HWY_ATTR {
        constexpr int batch = 8;
        for (int y = 0; y < chunk_size && chunk.cells.has(plane); y += batch)
            if (largest_in_rows(chunk.cells.row(plane, y), batch, static_cast<std::uint8_t>(slowest)) >=
                2 * slowest)
                return true;
        return false;
    };
    return is_fast(speed_x_high_plane) || is_fast(speed_y_high_plane);
}

using Labels = hn::CappedTag<int, 16>;
constexpr int labels_at_once = static_cast<int>(hn::MaxLanes(Labels()));

/// Calls `visit` with the first column of each vector of labels that has any of these cells.
template <class Visit>
HWY_INLINE void for_each_vector_of(Mask cells, Visit visit) {
    while (cells != 0) {
        const int x = lowest_bit(cells) & -labels_at_once;
        visit(x);
        cells &= ~(bit_range(0, labels_at_once - 1) << x);
    }
}

void label_row(int* row, Mask cells, int label) {
    for_each_vector_of(cells, [&](int x) HWY_ATTR {
        hn::Store(hn::IfThenElse(lanes_in(Labels(), cells >> x), hn::Set(Labels(), label),
                                 hn::Load(Labels(), row + x)),
                  Labels(), row + x);
    });
}

Mask labelled_in_row(const int* row, Mask cells, int label) {
    Mask found = 0;
    for_each_vector_of(cells, [&](int x) HWY_ATTR {
        found |= bits_of(Labels(), hn::Load(Labels(), row + x) == hn::Set(Labels(), label)) << x;
    });
    return found & cells;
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
HWY_EXPORT(label_row);
HWY_EXPORT(labelled_in_row);
HWY_EXPORT(pressure_sources_in);

void fluid::classify(const Matter& matter, Tile& tile) {
    HWY_DYNAMIC_DISPATCH(classify_rows)(matter, tile);
}

void fluid::set_labels(Tile& tile, int y, Mask cells, int label) {
    HWY_DYNAMIC_DISPATCH(label_row)(&tile.label({0, y}), cells, label);
}

Mask fluid::find_label(const Tile& tile, int y, Mask cells, int label) {
    return HWY_DYNAMIC_DISPATCH(labelled_in_row)(&tile.labels[std::size_t{chunk_size} * y], cells, label);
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
