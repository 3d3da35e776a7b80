#include "sim/liquid/advection/steps.hpp"

namespace scree::liquid {
namespace {

int like_neighbors(const Grid& grid, Point cell, MaterialId material) {
    return static_cast<int>(std::ranges::count_if(
        eight_neighbors, [&](Point step) { return grid.material(cell + step) == material; }));
}

/// Trades an atom with the neighbor of another liquid in whose place it has the most of its own kind around it.
void rejoin(Grid& grid, const Bands& bands, Point cell, int way) {
    Atom atom = grid.get(cell);
    if (!atom.has_current()) return;
    Point best = cell;
    // From any neighbor's place, the atom counts itself as well.
    int most = like_neighbors(grid, cell, atom.material) + 1;
    for (const Point step : four_neighbors) {
        const Point other = cell + Point{step.x * way, step.y};
        const MaterialId id = grid.material(other);
        if (id == atom.material || !bands.is_liquid(id)) continue;
        if (const int count = like_neighbors(grid, other, atom.material); count > most)
            std::tie(best, most) = std::pair(other, count);
    }
    Atom other = grid.get(best);
    if (best == cell || !other.has_current()) return;
    std::swap(atom.extras.current, other.extras.current);
    grid.set(best, atom);
    grid.set(cell, other);
}

}  // namespace

void smooth_interfaces(FluidAccess& world, const Page& page) {
    const Point position = page.tile->position;
    if ((world.clock.tick + position.x + position.y) % ticks_between_rejoinings != 0) return;
    const Chunk& chunk = world.grid.chunk(position);
    if (has_fast_liquid(chunk, fastest_rejoining)) return;
    const int way = world.clock.random().at(position, Purpose::Flow).side();
    MaskSquare unseen = page.filled;
    for (int start = 0; start < chunk_size; ++start) {
        while (unseen[start] != 0) {
            const MaterialId id = chunk.cells.material({lowest_bit(unseen[start]), start});
            const MaskSquare same = cells_of(chunk, id);
            for (int y = start; y < chunk_size; ++y) unseen[y] &= ~same[y];
            if (!world.materials->bands().is_liquid(id)) continue;
            for (int y = start; y < chunk_size; ++y) {
                const Mask others = page.filled[y] & ~same[y];
                const Mask over = y > 0 ? page.filled[y - 1] & ~same[y - 1] : 0;
                const Mask under = y < last_in_chunk ? page.filled[y + 1] & ~same[y + 1] : 0;
                // An atom sticks out if it has another liquid on three of its sides.
                const Mask exposed =
                    (others << 1 & others >> 1 & (over | under)) | (over & under & (others << 1 | others >> 1));
                for_each_bit(same[y] & exposed, [&](int x) {
                    rejoin(world.grid, world.materials->bands(), chunk.origin() + Point{x, y}, way);
                });
            }
        }
    }
}

}  // namespace scree::liquid
