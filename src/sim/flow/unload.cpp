#include "sim/flow/board.hpp"
#include "sim/vector/targets.hpp"

// Highway includes this file again for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/flow/unload.cpp"
#include <hwy/foreach_target.h>

#include "sim/vector/rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

using flow::Board;
using flow::Mover;
using flow::Parcel;

using Row = std::array<std::uint8_t, chunk_size>;

/// A row of plain liquid, plane by plane. The loops that fill it are left for the compiler to vectorise.
class LiquidRow {
public:
    /// Cells outside `cells` may hold anything.
    HWY_INLINE LiquidRow(const Board& board, const Mover* movers, Mask cells) {
        std::array<Parcel, chunk_size> parcels{};
        for (; cells != 0; cells &= cells - 1)
            parcels[lowest_bit(cells)] = board.parcel(movers[lowest_bit(cells)]);
        const auto bytes = std::bit_cast<std::array<std::uint8_t, sizeof(parcels)>>(parcels);
        for (std::size_t x = 0; x < chunk_size; ++x)
            for (std::size_t byte = 0; byte < sizeof(Parcel); ++byte)
                rows_[parcel_planes[byte]][x] = bytes[x * sizeof(Parcel) + byte];
        for (int x = 0; x < chunk_size; ++x) {
            rows_[lead_x_plane][x] = static_cast<std::uint8_t>(movers[x].lead().x);
            rows_[lead_y_plane][x] = static_cast<std::uint8_t>(movers[x].lead().y);
        }
        for (int x = 0; x < chunk_size; ++x) {
            std::uint8_t motion = 0;
            for (int plane = speed_x_low_plane; plane <= lead_y_plane; ++plane) motion |= rows_[plane][x];
            rows_[heading_plane][x] = motion != 0 ? in_current : 0;
        }
        rows_[fall_plane] = rows_[state_plane] = {};
    }

    std::uint8_t* operator[](int plane) { return rows_[plane].data(); }

private:
    static constexpr std::array<Plane, sizeof(Parcel)> parcel_planes{
        speed_x_low_plane, speed_x_high_plane, speed_y_low_plane, speed_y_high_plane,
        material_plane,    shade_plane,        heat_low_plane,    heat_high_plane};

    std::array<Row, plane_count> rows_;
};

/// Returns the cells that have changed, or will.
Mask unload_row(const Board& board, const Mover* movers, Mask taken, Cells& cells, int y) {
    LiquidRow row(board, movers, taken);
    const Mask plain =
        cells.has_any(rare_planes) ? 0 : taken & ~rows::equal_to(row[shade_plane], Parcel::is_cargo);
    const Mask unchanged = rows::equal_to(row[heading_plane], 0) &
                           rows::equal(row[material_plane], cells.row(material_plane, y)) &
                           ~rows::equal_to(row[material_plane], empty_id);
    for (Mask planes = bit_range(0, plane_count - 1) & ~rare_planes; planes != 0; planes &= planes - 1) {
        const int plane = lowest_bit(planes);
        if (cells.has(plane) || (plain & ~rows::equal_to(row[plane], 0)) != 0)
            rows::swap_where(plain, cells.row_to_write(plane, y), row[plane]);
    }
    for (Mask rest = taken & ~plain; rest != 0; rest &= rest - 1)
        cells.set({lowest_bit(rest), y}, board.atom_of(movers[lowest_bit(rest)]));
    return taken & ~unchanged;
}

}  // namespace
}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(unload_row);

void flow::unload(World& world, const Board& board, Tray& tray) {
    Chunk& chunk = world.grid.chunk_or_stand_in(tray.tile->position);
    Mask any = 0;
    for (int y = 0; y < chunk_size; ++y) {
        const Mask arrived = tray.taken[y] & ~tray.bulk[y];
        for_each_bit(arrived & ~tray.loaded[y], [&](int x) {
            if (chunk.cells.material({x, y}) != empty_id)
                tray.evicted.push_back({chunk.origin() + Point{x, y}, chunk.cells.get({x, y})});
        });
        Mask changed = tray.loaded[y] & ~tray.taken[y];
        for_each_bit(changed, [&](int x) { chunk.cells.set({x, y}, {}); });
        if (arrived != 0)
            changed |= HWY_DYNAMIC_DISPATCH(unload_row)(board, &tray.mover({0, y}), arrived, chunk.cells, y);
        if (changed != 0) chunk.dirty[y] |= changed;
        any |= changed;
    }
    if (any != 0) world.grid.note_dirty(chunk);
}

}  // namespace scree
#endif
