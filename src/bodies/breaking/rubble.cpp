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

/// Finds the first cell of a chunk, from the index `first` on, whose heading is that of rubble.
int next_candidate(const Chunk& chunk, int first) {
    const std::uint8_t* plane = chunk.cells.row(heading_plane, 0);
    const void* found = std::memchr(plane + first, landed_as_rubble, chunk_area - first);
    return found == nullptr ? chunk_area : static_cast<int>(static_cast<const std::uint8_t*>(found) - plane);
}

void drop_in_chunk(BodyAccess& world, const Chunk& chunk) {
    for (int index = next_candidate(chunk, 0); index < chunk_area; index = next_candidate(chunk, index + 1)) {
        const Point local{index % chunk_size, index / chunk_size};
        // The rest of a sleeping row is skipped.
        if (chunk.awake[local.y] == 0) index |= last_in_chunk;
        if (has_bit(chunk.awake[local.y], local.x) &&
            world.materials->bands().solids.contains(chunk.cells.material(local)))
            drop_stack(world, chunk.origin() + local);
    }
}

}  // namespace

void drop_unsupported_rubble(BodyAccess& world, std::span<Chunk* const> awake) {
    std::vector<Point> positions;
    for (const Chunk* chunk : awake)
        if (world.grid.holds_chunk(chunk->position)) positions.push_back(chunk->position);
    std::ranges::sort(positions, {}, by_column);
    for (const Point position : positions) drop_in_chunk(world, world.grid.chunk(position));
}

}  // namespace scree
