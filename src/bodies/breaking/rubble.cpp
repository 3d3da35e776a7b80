#include "bodies/breaking/rubble.hpp"

#include <algorithm>
#include <cstring>
#include <ranges>
#include <vector>

#include "bodies/tuning.hpp"

namespace scree {
namespace {

using tuning::collapse::deepest_sinking;

bool gives_way(const Matter& matter, Point cell) {
    const Bands& bands = matter.materials->bands();
    const MaterialId id = matter.grid.material(cell);
    return bands.is_airy(id) || bands.is_liquid(id);
}

/// The open cells under a cell, counted up to one more than `deepest_sinking`.
int gap_under(const Matter& matter, Point cell) {
    int gap = 0;
    while (gap <= deepest_sinking && gives_way(matter, cell + below * (gap + 1))) ++gap;
    return gap;
}

/// Lowers a stack of rubble by one cell. What was under it comes out on top.
void sink_stack(Matter& matter, Point cell) {
    const Atom fluid = matter.grid.get(cell + below);
    for (; matter.is_rubble(cell); --cell.y) matter.grid.set(cell + below, matter.grid.get(cell));
    matter.grid.set(cell + below, fluid);
}

void launch_stack(BodyAccess& world, Point cell) {
    for (; world.matter.is_rubble(cell) && has_space(world.particles); --cell.y) {
        launch(world.particles, {world.grid.get(cell), center_of(cell)});
        world.grid.set(cell, {});
    }
}

/// Moves a crumb one step down a slope, if there is room on either side.
void slide_crumb(BodyAccess& world, Point cell) {
    const auto has_room = [&](int side) {
        return gives_way(world.matter, cell + Point{side, 0}) && gives_way(world.matter, cell + Point{side, 1});
    };
    const bool left = has_room(-1);
    const bool right = has_room(1);
    if (!left && !right) return;
    // A running belt grips the crumbs that touch it, as it grips grains.
    if (const Atom bed = world.grid.get(cell + below); belt_speed(bed, (*world.materials)[bed.material]) != 0)
        return;
    const int side = left && right ? world.clock.random().at(cell, Purpose::Displace).side() : left ? -1 : 1;
    const Point next = cell + Point{side, 1};
    const Atom fluid = world.grid.get(next);
    world.grid.set(next, world.grid.get(cell));
    world.grid.set(cell, fluid);
    if (world.grid.bounds().contains(next) && gap_under(world.matter, next) > deepest_sinking)
        launch_stack(world, next);
}

/// A stack stays in the grid for a short drop, because otherwise each small hole in a heap would open a shaft
/// to its top.
void move_crumb(BodyAccess& world, Point cell) {
    if (!world.matter.is_rubble(cell)) return;
    const int gap = gap_under(world.matter, cell);
    if (gap > deepest_sinking)
        launch_stack(world, cell);
    else if (gap > 0)
        sink_stack(world.matter, cell);
    else
        slide_crumb(world, cell);
}

/// Finds the first cell of a chunk, from the index `first` on, whose heading is that of rubble.
int next_candidate(const Chunk& chunk, int first) {
    const std::uint8_t* plane = chunk.cells.row(heading_plane, 0);
    const void* found = std::memchr(plane + first, landed_as_rubble, chunk_area - first);
    return found == nullptr ? chunk_area : static_cast<int>(static_cast<const std::uint8_t*>(found) - plane);
}

void list_awake_rubble(const Matter& matter, const Chunk& chunk, std::vector<Point>& cells) {
    for (int index = next_candidate(chunk, 0); index < chunk_area; index = next_candidate(chunk, index + 1)) {
        const Point local{index % chunk_size, index / chunk_size};
        // A crumb that has just landed in mid-air must fall at once, or more would land on it.
        const Mask due = chunk.awake[local.y] | chunk.dirty[local.y];
        // The rest of a sleeping row is skipped.
        if (due == 0) index |= last_in_chunk;
        if (has_bit(due, local.x) && matter.materials->bands().solids.contains(chunk.cells.material(local)))
            cells.push_back(chunk.origin() + local);
    }
}

}  // namespace

void settle_rubble(BodyAccess& world, std::span<Chunk* const> awake) {
    std::vector<Point> positions;
    for (const Chunk* chunk : awake)
        if (world.grid.holds_chunk(chunk->position)) positions.push_back(chunk->position);
    std::ranges::sort(positions, {}, by_column);
    std::vector<Point> cells;
    for (const Point position : positions) list_awake_rubble(world.matter, world.grid.chunk(position), cells);
    // The lowest crumbs go first, so that none slides off a stack that is about to fall.
    for (const Point cell : cells | std::views::reverse) move_crumb(world, cell);
    if (!cells.empty()) world.grid.erase_outside();
}

}  // namespace scree
