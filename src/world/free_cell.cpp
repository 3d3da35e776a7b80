#include "scree/world/free_cell.hpp"

#include <bitset>
#include <queue>
#include <utility>

#include "scree/world/chunk_map.hpp"

namespace scree {

namespace {

constexpr int close_by = 3;

/// Whether a search may step between two neighboring cells. A path may start inside a solid and leave it, but
/// never enters one.
bool may_step(const Matter& matter, Point from, Point to) {
    const Grid& grid = matter.grid;
    if (!grid.bounds().contains(to)) return false;
    if (!matter.is_firm(to)) return true;
    if (grid.is_owned(from) || grid.is_owned(to)) return grid.is_owned(from) && grid.is_owned(to);
    return grid.material(from) == grid.material(to) && matter.is_firm(from);
}

/// Returns the first empty cell straight up, within `limit` cells, passing through anything that is not firm.
/// This is the usual case, and it is cheap.
std::optional<Point> surface_above(const Matter& matter, Point cell, int limit) {
    for (; limit > 0 && cell.y >= 0; --limit, --cell.y) {
        if (matter.grid.material(cell) == empty_id) return cell;
        if (matter.is_firm(cell)) break;
    }
    return std::nullopt;
}

bool has_empty_cell(const Grid& grid, Rect area) {
    bool found = false;
    chunks_of(area).for_each([&](Point position) {
        const Cells& cells = grid.chunk(position).cells;
        area.clipped_to(area_of_chunk(position)).for_each([&](Point cell) {
            found |= cells.material(within_chunk(cell)) == empty_id;
        });
    });
    return found;
}

/// Searches breadth first, so that the nearest cell wins. Every particle that lands may call this, so unlike
/// `flood_fill` it allocates nothing and stops at the first find.
std::optional<Point> search_close_by(const Matter& matter, Point start) {
    constexpr int side = 2 * close_by + 1;
    const Rect area = Rect::sized(start, {1, 1}).grown(close_by);
    if (!has_empty_cell(matter.grid, area)) return std::nullopt;
    std::bitset<std::size_t{side} * side> seen;
    std::array<Point, side * side + 1> queue{start};
    for (std::size_t next = 0, end = 1; next < end; ++next) {
        const Point cell = queue[next];
        if (matter.grid.material(cell) == empty_id) return cell;
        for (const Point offset : four_neighbors) {
            const Point neighbor = cell + offset;
            const int index = (neighbor.y - area.top) * side + neighbor.x - area.left;
            if (!area.contains(neighbor) || seen[index] || !may_step(matter, cell, neighbor)) continue;
            seen[index] = true;
            queue[end++] = neighbor;
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<Point> find_free_cell_close_by(const Matter& matter, Point start) {
    if (!matter.grid.bounds().contains(start)) return std::nullopt;
    if (const auto cell = surface_above(matter, start, close_by)) return cell;
    return search_close_by(matter, start);
}

std::optional<Point> find_free_cell(const Matter& matter, Point start) {
    if (!matter.grid.bounds().contains(start)) return std::nullopt;
    if (const auto cell = find_free_cell_close_by(matter, start)) return cell;
    return surface_above(matter, start, matter.grid.size().y);
}

std::optional<Point> FreeCellFinder::find(Point start, int waited) {
    constexpr int longest_pause = 256;
    constexpr int cells_per_wait = 512;
    // An atom under a body may soon seep out through bodies. Liquid under a piston waits far longer, so that
    // another piston can make way, but it does not wait for ever.
    const bool is_crushed = matter_.grid.is_owned(start);
    const int ticks_to_seep = is_crushed ? 4 : 512;
    if (waited == 0) return find_free_cell(matter_, start);
    // Wide searches are costly, so they back off exponentially.
    const bool due = std::has_single_bit(static_cast<unsigned>(waited)) || waited % longest_pause == 0;
    if (!due && !is_spent()) return surface_above(matter_, start, close_by);
    if (waited >= ticks_to_seep && !bodies_.empty() && !is_in_pocket(start))
        if (const auto cell = search_upward(start)) return cell;
    if (is_spent()) return surface_above(matter_, start, close_by);
    if (const auto cell = find_free_cell(matter_, start)) return cell;
    return climb(start, cells_per_wait * std::min(waited, longest_pause), waited >= ticks_to_seep);
}

bool FreeCellFinder::is_in_pocket(Point cell) {
    if (!finder_) finder_.emplace(bodies_);
    return std::ranges::any_of(finder_->candidates(cell),
                               [&](std::size_t index) { return bodies_[index].slot_at(cell) == Slot::Pocket; });
}

std::optional<Point> FreeCellFinder::search_upward(Point start) {
    for (Point cell = start; cell.y >= 0; --cell.y) {
        const MaterialId id = matter_.grid.material(cell);
        if (id == empty_id) return is_in_pocket(cell) ? std::nullopt : std::optional(cell);
        if (matter_.is_firm(cell) && !matter_.grid.is_owned(cell)) break;
    }
    return std::nullopt;
}

/// Searches best first, taking the highest cell next, which finds a pool's surface without flooding its depths.
/// If it `seeps`, the search may pass through bodies.
std::optional<Point> FreeCellFinder::climb(Point start, int most_cells, bool seeps) {
    const auto is_worse = [&](Point a, Point b) {
        return std::tuple(a.y, std::abs(a.x - start.x), a.x) > std::tuple(b.y, std::abs(b.x - start.x), b.x);
    };
    std::priority_queue<Point, std::vector<Point>, decltype(is_worse)> pending(is_worse);
    pending.push(start);
    ChunkMap<MaskSquare> seen;
    for (; most_cells > 0 && !pending.empty(); --most_cells, --cells_left_) {
        const Point cell = pending.top();
        pending.pop();
        for (const Point offset : four_neighbors) {
            const Point next = cell + offset;
            if (!may_step(matter_, cell, next) && !(seeps && matter_.grid.is_owned(next))) continue;
            if (matter_.grid.material(next) == empty_id) return next;
            const Point local = within_chunk(next);
            Mask& row = seen.around(next)[local.y];
            if (!has_bit(row, local.x)) pending.push(next);
            row |= bit(local.x);
        }
    }
    return std::nullopt;
}

}  // namespace scree
