#include "scree/geometry/shapes.hpp"

namespace scree {
namespace {

constexpr Point east{1, 0};

/// Traces the contour that starts eastward along the top of the cell `start`. It marks in `traced` each cell
/// whose top edge it passes, so that no contour is traced twice.
Contour trace_outline(const Bitmap& bitmap, Point start, Bitmap& traced) {
    Contour loop;
    Point corner = start;
    Point way = east;
    do {
        if (way == east) traced[corner] = 1;
        corner = corner + way;
        const Point right{-way.y, way.x};
        // Four cells meet at the corner. This tests the one that lies in the direction `diagonal`.
        const auto is_filled = [&](Point diagonal) {
            return bitmap.at(corner + Point{std::min(diagonal.x, 0), std::min(diagonal.y, 0)}) != 0;
        };
        // Turning left first joins cells that touch at a corner, so a thin diagonal wall is one shape.
        Point next = way;
        if (is_filled(way - right))
            next = here - right;
        else if (!is_filled(way + right))
            next = right;
        if (next != way) loop.push_back(corner);
        way = next;
    } while (corner != start || way != east);
    return loop;
}

float distance_to_segment(Point point, Point from, Point to) {
    const Vec2 path = to_vec(to - from);
    const Vec2 offset = to_vec(point - from);
    const float along = from == to ? 0 : std::clamp(dot(offset, path) / dot(path, path), 0.0F, 1.0F);
    return length(offset - path * along);
}

/// Runs the Douglas-Peucker algorithm on the vertices from `first` up to but not including `last`, and appends
/// those that survive to `kept`.
void keep_between(const Contour& loop, std::size_t first, std::size_t last, Tolerance tolerance,
                  Contour& kept) {
    std::size_t farthest = first;
    float greatest = 1;
    const Point from = loop[first];
    const Point to = loop[last % loop.size()];
    for (std::size_t i = first + 1; i < last; ++i) {
        const float allowed = cross(to - from, loop[i] - from) > 0 ? tolerance.fill : tolerance.cut;
        const float excess = distance_to_segment(loop[i], from, to) / allowed;
        if (excess <= greatest) continue;
        greatest = excess;
        farthest = i;
    }
    if (farthest == first) return kept.push_back(loop[first]);
    keep_between(loop, first, farthest, tolerance, kept);
    keep_between(loop, farthest, last, tolerance, kept);
}

}  // namespace

std::vector<Contour> outlines(const Bitmap& bitmap) {
    std::vector<Contour> loops;
    Bitmap traced(bitmap.size());
    bitmap.bounds().for_each([&](Point cell) {
        if (bitmap[cell] != 0 && traced[cell] == 0 && bitmap.at(cell + above) == 0)
            loops.push_back(trace_outline(bitmap, cell, traced));
    });
    return loops;
}

Contour simplified(const Contour& loop, Tolerance tolerance) {
    Contour kept;
    keep_between(loop, 0, loop.size(), tolerance, kept);
    // A very thin shape can collapse to no area. It is then simplified again with half the tolerance.
    if (kept.size() >= 3 && doubled_area(kept) != 0) return kept;
    return tolerance.fill > 0.25F ? simplified(loop, {tolerance.cut / 2, tolerance.fill / 2}) : loop;
}

int doubled_area(const Contour& loop) {
    int area = 0;
    for (std::size_t i = 0; i < loop.size(); ++i)
        area += cross(loop[i] - loop[0], loop[(i + 1) % loop.size()] - loop[0]);
    return area;
}

}  // namespace scree
