#include "bodies/breaking/rubble.hpp"

#include <cstring>

namespace scree {

namespace {

/// Launches the stack of rubble that starts at `cell`, if nothing firm is under it.
void drop_stack(BodyAccess& world, Point cell) {
    const Bands& bands = world.materials->bands();
    const MaterialId under = world.grid.material(cell + below);
    if (!bands.is_airy(under) && !bands.is_liquid(under)) return;
    for (; cell.y >= 0 && world.matter.is_rubble(cell) && has_space(world.particles); --cell.y) {
        launch(world.particles, {world.grid.get(cell), center_of(cell)});
        world.grid.set(cell, {});
    }
}

/// Looks for rubble in some cells of the row of a chunk that starts at `start`.
void drop_in_row(BodyAccess& world, Point start, Mask cells) {
    const Chunk& chunk = world.grid.chunk(chunk_of(start));
    const int y = within_chunk(start).y;
    const std::uint8_t* headings = chunk.cells.row(heading_plane, y);
    const std::uint8_t* const end = headings + chunk_size;
    for (const std::uint8_t* at = headings; at != end; ++at) {
        at = static_cast<const std::uint8_t*>(std::memchr(at, landed_as_rubble, end - at));
        if (at == nullptr) return;
        const auto x = static_cast<int>(at - headings);
        if (has_bit(cells & ~chunk.owned[y], x) &&
            world.materials->bands().solids.contains(chunk.cells.material({x, y})))
            drop_stack(world, start + Point{x, 0});
    }
}

}  // namespace

void drop_unsupported_rubble(BodyAccess& world) {
    std::vector<Point> positions;
    for (const Chunk* chunk : world.grid.dirty_chunks())
        if (world.grid.holds_chunk(chunk->position)) positions.push_back(chunk->position);
    std::ranges::sort(positions, {}, by_column);
    for (const Point position : positions) {
        const Chunk& chunk = world.grid.chunk(position);
        for (int y = -1; y < chunk_size; ++y)
            if (const Mask cells = (y >= 0 ? chunk.dirty[y] : 0) | (y < last_in_chunk ? chunk.dirty[y + 1] : 0);
                cells != 0)
                drop_in_row(world, chunk.origin() + Point{0, y}, cells);
    }
}

}  // namespace scree
