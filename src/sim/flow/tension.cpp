#include "sim/flow/board.hpp"
#include "sim/flow/nearest.hpp"
#include "sim/flow/tuning.hpp"

namespace scree::flow {

// Surface tension: an atom that sticks out goes to a hollow close by. Rounding would otherwise fray every
// surface.

namespace {

/// For each cell of a row, whether at least so many of its eight neighbors are set; from none up to five.
std::array<Mask, 6> neighbors_at_least(const MaskSquare& cells, int y) {
    std::array<Mask, 6> at_least{all_bits};
    for (const Mask neighbor : {cells[y - 1] << 1, cells[y - 1], cells[y - 1] >> 1, cells[y] << 1,
                                cells[y] >> 1, cells[y + 1] << 1, cells[y + 1], cells[y + 1] >> 1})
        for (std::size_t count = at_least.size() - 1; count > 0; --count)
            at_least[count] |= at_least[count - 1] & neighbor;
    return at_least;
}

/// Lifting slow liquid would keep a pool stirring for ever.
bool is_slow(Vec2 velocity) {
    return dot(velocity, velocity) < slowest_climb * slowest_climb;
}

/// Offers `trade` each cell of `inside` that sticks out, with a hollow in `outside` that no wall parts from it.
void pair_up(const MaskSquare& inside, const MaskSquare& outside, const MaskSquare& walls, int way,
             auto trade) {
    MaskSquare bumps{};
    MaskSquare hollows{};
    for (int y = 1; y < last_in_chunk; ++y) {
        if (inside[y] == 0 || (outside[y - 1] | outside[y] | outside[y + 1]) == 0) continue;
        const std::array<Mask, 6> at_least = neighbors_at_least(inside, y);
        // What is beyond the tile is not known.
        bumps[y] = inside[y] & ~at_least[4] & bit_range(1, last_in_chunk - 1) &
                   (outside[y - 1] | outside[y] << 1 | outside[y] >> 1 | outside[y + 1]);
        hollows[y] = outside[y] & at_least[5];
    }
    for (int y = 1; y < last_in_chunk; ++y) {
        for_each_bit(bumps[y], [&](int x) {
            const std::optional<Point> step =
                nearest_within({x, y}, reach_of_tension, way, [&](int row) { return hollows[row]; });
            if (!step) return;
            const Point hollow = Point{x, y} + *step;
            Mask between = 0;
            for (int row = std::min(y, hollow.y); row <= std::max(y, hollow.y); ++row) between |= walls[row];
            if ((between & bit_range(std::min(x, hollow.x), std::max(x, hollow.x))) == 0 &&
                trade(Point{x, y}, hollow))
                hollows[hollow.y] &= ~bit(hollow.x);
        });
    }
}

}  // namespace

void smooth_surface(const Board& board, Tray& tray, int way) {
    MaskSquare vacancies;
    for (int y = 0; y < chunk_size; ++y) vacancies[y] = tray.vacancies(y);
    pair_up(tray.taken, vacancies, tray.blocked, way, [&](Point bump, Point hollow) {
        if (has_bit(tray.bulk[bump.y], bump.x)) return false;
        const Mover mover = tray.mover(bump);
        if (board.parcel(mover).material == empty_id ||
            (hollow.y < bump.y && is_slow(board.parcel(mover).velocity())))
            return false;
        tray.taken[bump.y] ^= bit(bump.x);
        tray.put(tray.tile->origin() + hollow, mover.with_lead({}));
        return true;
    });
}

void smooth_interfaces(World& world, const Tray& tray, int way) {
    Chunk& chunk = world.grid.chunk_or_stand_in(tray.tile->position);
    MaskSquare others = tray.taken;
    for (int y = 0; y < chunk_size; ++y) {
        while (others[y] != 0) {
            const MaterialId id = chunk.cells.material({lowest_bit(others[y]), y});
            MaskSquare same = cells_of(chunk, id);
            for (int row = 0; row < chunk_size; ++row) {
                same[row] &= others[row];
                others[row] &= ~same[row];
            }
            if (!world.materials->bands().is_liquid(id) || is_clear(others)) continue;
            pair_up(same, others, tray.blocked, way, [&](Point bump, Point hollow) {
                Atom first = chunk.cells.get(bump);
                Atom second = chunk.cells.get(hollow);
                const bool climbs = (hollow.y - bump.y) * (first.material - second.material) < 0;
                if (!first.has_current() || !second.has_current() ||
                    (climbs && is_slow(first.extras.current.velocity())))
                    return false;
                std::swap(first.extras.current, second.extras.current);
                chunk.cells.set(hollow, first);
                chunk.cells.set(bump, second);
                others[hollow.y] &= ~bit(hollow.x);
                return true;
            });
        }
    }
}

}  // namespace scree::flow
