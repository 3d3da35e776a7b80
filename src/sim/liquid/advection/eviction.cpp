#include "sim/liquid/advection/patch.hpp"
#include "sim/liquid/advection/steps.hpp"

namespace scree::liquid {
namespace {

/// The cells that will be empty once the atoms have moved.
constexpr auto free_row = [](const Page& page, int y) {
    return (page.tile->empty[y] | page.carried[y] | page.ghosts[y]) & ~(page.filled[y] | page.wall[y]);
};

/// The step to the nearest free cell that can be reached without passing a wall. The highest wins a tie.
std::optional<Point> way_to_free_cell(const Page& page, Point cell, int way) {
    const Patch open = ~patch_around(page, cell, wall_row) & 0x007f'7f7f'7f7f'7f7f;
    const Patch free = patch_around(page, cell, free_row) & open;
    Patch reached = bit(bit_in_patch(here));
    for (Patch before = 0; (reached & free) == 0;
         reached = (reached | reached << 1 | reached >> 1 | reached << 8 | reached >> 8) & open)
        if (free == 0 || std::exchange(before, reached) == reached) return std::nullopt;
    const int row = lowest_bit(reached & free) / 8;
    const Mask columns = (reached & free) >> (8 * row) & UINT8_MAX;
    return Point{(way < 0 ? lowest_bit(columns) : highest_bit(columns)) - patch_radius, row - patch_radius};
}

}  // namespace

void evict_nearby(const FluidAccess& world, ScratchBuffer& buffer, Page& page) {
    const int way = world.clock.random().at(page.tile->position, Purpose::Displace).side();
    for (int y = 0; y < chunk_size; ++y) {
        for_each_bit(page.filled[y] & ~(page.tile->empty[y] | page.movers(y)), [&](int x) {
            const std::optional<Point> step = way_to_free_cell(page, {x, y}, way);
            if (!step) return;
            const int target = buffer.neighbor_of(page.index_of({x, y}), *step);
            buffer.sources[target] = page.index_of({x, y});
            buffer.page_of(target).filled[ScratchBuffer::local_of(target).y] |=
                bit(ScratchBuffer::local_of(target).x);
            page.evicted[y] |= bit(x);
        });
    }
}

}  // namespace scree::liquid
