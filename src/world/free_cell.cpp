#include "scree/world/free_cell.hpp"

#include <bit>
#include <vector>

namespace scree {
namespace {

/// Straight up through whatever has settled on it: the usual case, and a cheap one.
std::optional<Point> surface_above(const World& world, Point cell, int limit) {
    const Bands& bands = world.materials->bands();
    for (; limit > 0 && cell.y >= 0; --limit, --cell.y) {
        const MaterialId id = world.grid.material(cell);
        if (id == empty_id) return cell;
        if (bands.is_fixed(id)) break;
    }
    return std::nullopt;
}

/// Breadth first. A path may start inside a solid and leave it, but never enters one.
std::optional<Point> search_around(const World& world, Point start, int radius) {
    const Bands& bands = world.materials->bands();
    const Rect area =
        Rect{start.x - radius, start.y - radius, start.x + radius + 1, start.y + radius + 1}.clipped_to(
            world.grid.bounds());
    if (!area.contains(start)) return std::nullopt;
    std::vector<bool> seen(static_cast<std::size_t>(area.width()) * area.height());
    const auto is_same_solid = [&](Point a, Point b) {
        if (world.grid.is_owned(a) || world.grid.is_owned(b))
            return world.grid.is_owned(a) && world.grid.is_owned(b);
        return world.grid.material(a) == world.grid.material(b);
    };
    std::vector<Point> queue{start};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const Point cell = queue[next];
        const MaterialId id = world.grid.material(cell);
        if (id == empty_id) return cell;
        for (const Point offset : four_neighbors) {
            const Point neighbor = cell + offset;
            if (!area.contains(neighbor)) continue;
            const MaterialId other = world.grid.material(neighbor);
            auto visited = seen[(neighbor.y - area.top) * area.width() + neighbor.x - area.left];
            if (visited || (bands.is_fixed(other) && !is_same_solid(cell, neighbor))) continue;
            visited = true;
            queue.push_back(neighbor);
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<Point> find_free_cell(const World& world, Point start, int waited) {
    constexpr int close = 3;
    constexpr int widest = 256;
    if (const auto cell = surface_above(world, start, close)) return cell;
    // Wide searches are costly, so each comes after twice the wait of the last.
    constexpr int longest_pause = 256;
    if (waited > 0 && !std::has_single_bit(static_cast<unsigned>(waited)) && waited % longest_pause != 0)
        return std::nullopt;
    if (const auto cell = search_around(world, start, close)) return cell;
    if (const auto cell = surface_above(world, start, world.grid.size().y)) return cell;
    return waited == 0 ? std::nullopt : search_around(world, start, std::min(widest, close + 2 * waited));
}

}  // namespace scree
