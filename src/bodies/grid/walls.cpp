#include "bodies/grid/walls.hpp"

#include <algorithm>

namespace scree {
namespace {

constexpr Vec2 half_cell{0.5F, 0.5F};

/// Returns the smallest rectangle of cells whose middles enclose both points.
Rect cells_around(Vec2 a, Vec2 b) {
    return Rect::sized(cell_at(a - half_cell), {2, 2}).joined(Rect::sized(cell_at(b - half_cell), {2, 2}));
}

bool is_wall(const Matter& matter, Point cell) {
    if (!matter.grid.bounds().contains(cell)) return matter.grid.edges() == Edges::Closed;
    return matter.is_terrain(cell) && !matter.is_rubble(cell);
}

bool separates(Vec2 start, Vec2 end, Vec2 a, Vec2 b) {
    return (cross(end - start, a - start) > 0) != (cross(end - start, b - start) > 0);
}

}  // namespace

bool crosses_wall(const Matter& matter, Vec2 from, Vec2 to) {
    constexpr std::array<Point, 4> onward{{{1, 0}, {-1, 1}, {0, 1}, {1, 1}}};
    bool crosses = false;
    // The box is grown because a path may run exactly through a cell's middle, where it meets a piece of spine
    // that starts outside the box.
    cells_around(from, to).grown(1).for_each([&](Point cell) {
        if (crosses || !is_wall(matter, cell)) return;
        crosses = std::ranges::any_of(onward, [&](Point step) {
            const Vec2 start = center_of(cell);
            const Vec2 end = center_of(cell + step);
            return separates(start, end, from, to) && separates(from, to, start, end) &&
                   is_wall(matter, cell + step);
        });
    });
    return crosses;
}

bool is_within_wall(const Matter& matter, Vec2 point) {
    bool within = true;
    cells_around(point, point).for_each([&](Point cell) { within = within && is_wall(matter, cell); });
    return within;
}

std::optional<Point> open_cell_by(const Matter& matter, Vec2 point) {
    std::optional<Point> nearest;
    cells_around(point, point).for_each([&](Point cell) {
        if (!matter.grid.bounds().contains(cell) || matter.is_barrier(cell) ||
            crosses_wall(matter, point, center_of(cell)))
            return;
        if (!nearest || length(center_of(cell) - point) < length(center_of(*nearest) - point)) nearest = cell;
    });
    return nearest;
}

bool is_pressed_through(const Matter& matter, Vec2 middle, Point cell) {
    // The test covers only this many cells, because farther out the body may really reach around the wall's
    // end.
    constexpr float reach = 3.5F;
    return length(center_of(cell) - middle) < reach && crosses_wall(matter, middle, center_of(cell));
}

}  // namespace scree
