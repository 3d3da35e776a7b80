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
    return loose & ~rows::among(materials, bands.liquids) & ~falling_in(cells, y, bands);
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

void classify_rows(const World& world, fluid::Tile& tile) {
    const Bands& bands = world.materials->bands();
    const Chunk& chunk = world.grid.chunk(tile.position);
    const Cells& cells = chunk.cells;
    Mask buoyed = 0;
    if (world.grid.holds_chunk(tile.position))
        buoyed = buoyed_from(world.grid.chunk(tile.position + below).cells,
                             settled_grains(cells, last_in_chunk, bands), bands);
    for (int y = last_in_chunk; y >= 0; --y) {
        const std::uint8_t* materials = cells.row(material_plane, y);
        const Mask empty = rows::equal_to(materials, empty_id);

        const Mask falling =
            empty == all_bits ? 0 : falling_in(cells, y, bands) & rows::less_than(materials, bands.first_fixed);
        const Mask liquid =
            empty == all_bits ? 0 : rows::among(materials, bands.liquids) & ~chunk.owned[y] & ~falling;
        Mask air = empty;
        Mask adrift = 0;
        Mask grains = 0;
        Mask vacant = empty;
        if ((empty | liquid) != all_bits) {
            air = rows::less_than(materials, bands.first_loose) | falling;
            vacant = rows::less_than(materials, bands.first_flyer);
            grains = settled_grains(cells, y, bands);
            adrift = (grains & buoyed) | rows::among(materials, bands.swimmers);
        }
        tile.liquid[y] = liquid;
        tile.adrift[y] = adrift & ~chunk.owned[y];
        tile.air[y] = air & ~chunk.owned[y];
        tile.wall[y] = ~(liquid | tile.adrift[y] | tile.air[y]);
        tile.pores[y] = (grains | (cells.has(state_plane) ? burning_in(cells, y) : 0)) & tile.wall[y];
        tile.vacant[y] = vacant;
        tile.empty[y] = empty;
        tile.flowing[y] = liquid == 0 ? 0 : liquid & flowing_in(cells, y);

        buoyed = liquid | adrift;
    }
}

bool has_solid_rows(const World& world, const Chunk& chunk) {
    Mask found = 0;
    for (int y = 0; y < chunk_size; ++y)
        found |= rows::among(chunk.cells.row(material_plane, y), world.materials->bands().solids);
    return found != 0;
}

MaskSquare rows_of_material(const Chunk& chunk, MaterialId material) {
    MaskSquare found;
    for (int y = 0; y < chunk_size; ++y)
        found[y] = rows::equal_to(chunk.cells.row(material_plane, y), material);
    return found;
}

MaskSquare plain_rows_of(const World& world, const fluid::Tile& tile) {
    const Cells& cells = world.grid.chunk(tile.position).cells;
    const Cells& on_right = world.grid.chunk(tile.position + Point{1, 0}).cells;
    const Cells& under = world.grid.chunk(tile.position + below).cells;
    // A trace must not change what it follows.
    const Mask telling_planes = cells.optional_planes() & ~current_planes & ~bit(mark_plane);
    MaskSquare plain = tile.liquid;
    for (int y = 0; y < chunk_size; ++y) {
        if (plain[y] == 0) continue;
        const std::uint8_t* own = cells.row(material_plane, y);
        const std::uint8_t* lower =
            (y < last_in_chunk ? cells : under).row(material_plane, (y + 1) & last_in_chunk);
        const Mask same_on_right = (rows::equal(own, own + 1) & ~bit(last_in_chunk)) |
                                   bit_if(own[last_in_chunk] == on_right.material({0, y}), last_in_chunk);
        plain[y] &= (same_on_right | ~tile.next_to(&fluid::Tile::liquid, fluid::right, y)) &
                    (rows::equal(own, lower) | ~tile.next_to(&fluid::Tile::liquid, fluid::down, y));
        for (Mask planes = telling_planes; planes != 0; planes &= planes - 1)
            plain[y] &= rows::equal_to(cells.row(lowest_bit(planes), y), 0);
    }
    return plain;
}

fluid::Agitators agitators_in(const World& world, const Chunk& chunk) {
    fluid::Agitators found;
    for (Mask left = chunk.heated_rows; left != 0; left &= left - 1) {
        const int y = lowest_bit(left);
        const std::uint8_t* high = chunk.cells.row(heat_high_plane, y);
        found.heated[y] = ~rows::equal_to(high, 0) & ~rows::equal_to(high, UINT8_MAX);
        const std::uint8_t* materials = chunk.cells.row(material_plane, y);
        const std::uint8_t* states = chunk.cells.row(state_plane, y);
        const Mask gases =
            rows::less_than(materials, world.materials->bands().first_flyer) & ~rows::equal_to(states, 0);
        for (Mask each = gases; each != 0; each &= each - 1)
            found.fresh[y] |= bit_if(Atom{.state = states[lowest_bit(each)]}.is_fresh(), lowest_bit(each));
    }
    return found;
}

fluid::Need need_of_rows(const World& world, const Chunk& chunk) {
    const Bands& bands = world.materials->bands();
    const Cells& lower = world.grid.chunk(chunk.position + below).cells;
    fluid::Need need = fluid::Need::None;
    for (Mask left = chunk.heated_rows; left != 0; left &= left - 1) {
        const int y = lowest_bit(left);
        Mask liquid = rows::among(chunk.cells.row(material_plane, y), bands.liquids);
        if (liquid != 0) liquid &= ~falling_in(chunk.cells, y, bands);
        if (liquid == 0) continue;
        need = fluid::Need::Look;
        const Cells& under = y < last_in_chunk ? chunk.cells : lower;
        const Mask hanging = rows::equal_to(under.row(material_plane, (y + 1) & last_in_chunk), empty_id);
        if ((liquid & (hanging | flowing_in(chunk.cells, y))) != 0) return fluid::Need::Solve;
    }
    // A row is awake for two ticks when a grain slides there.
    if (need == fluid::Need::None && world.tick % 2 == 0 && chunk.awake_rows != 0 &&
        has_raft(chunk.cells, lower, highest_bit(chunk.awake_rows), bands))
        return fluid::Need::LookUnder;
    return need;
}

}  // namespace
}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(classify_rows);
HWY_EXPORT(rows_of_material);
HWY_EXPORT(plain_rows_of);
HWY_EXPORT(need_of_rows);
HWY_EXPORT(has_solid_rows);
HWY_EXPORT(agitators_in);

void fluid::classify(const World& world, Tile& tile) {
    tile.edits = edits_at(world.grid, tile.position);
    tile.open_sky = tile.sealed = tile.bubbles = tile.marked = {};
    HWY_DYNAMIC_DISPATCH(classify_rows)(world, tile);
}

MaskSquare fluid::plain_cells(const World& world, const Tile& tile) {
    return HWY_DYNAMIC_DISPATCH(plain_rows_of)(world, tile);
}

bool fluid::has_solids(const World& world, const Chunk& chunk) {
    return HWY_DYNAMIC_DISPATCH(has_solid_rows)(world, chunk);
}

MaskSquare fluid::cells_of(const Chunk& chunk, MaterialId material) {
    return HWY_DYNAMIC_DISPATCH(rows_of_material)(chunk, material);
}

fluid::Agitators fluid::find_agitators(const World& world, const Chunk& chunk) {
    return HWY_DYNAMIC_DISPATCH(agitators_in)(world, chunk);
}

fluid::Need fluid::need_of(const World& world, const Chunk& chunk) {
    return HWY_DYNAMIC_DISPATCH(need_of_rows)(world, chunk);
}

}  // namespace scree
#endif
