#include "scree/game/shape.hpp"

#include <cstdint>

namespace scree {
namespace {

using Visit = std::function<void(Point)>;

/// Returns the bounding box of two points, grown by `margin` and limited to `clip`.
Rect around(Point a, Point b, int margin, Rect clip) {
    const auto within = [](std::int64_t value, int low, int high) {
        return static_cast<int>(std::clamp<std::int64_t>(value, low, high));
    };
    return {within(std::int64_t{std::min(a.x, b.x)} - margin, clip.left, clip.right),
            within(std::int64_t{std::min(a.y, b.y)} - margin, clip.top, clip.bottom),
            within(std::int64_t{std::max(a.x, b.x)} + margin + 1, clip.left, clip.right),
            within(std::int64_t{std::max(a.y, b.y)} + margin + 1, clip.top, clip.bottom)};
}

void cover(Rect rect, Rect clip, const Visit& visit) {
    rect.clipped_to(clip).for_each(visit);
}

void cover(const Circle& circle, Rect clip, const Visit& visit) {
    const std::int64_t radius = circle.radius;
    around(circle.center, circle.center, circle.radius, clip).for_each([&](Point cell) {
        const std::int64_t dx = cell.x - circle.center.x;
        const std::int64_t dy = cell.y - circle.center.y;
        // r² + r is about (r + 1/2)². With the exact radius, a single cell would stick out at each pole.
        if (dx * dx + dy * dy <= radius * radius + radius) visit(cell);
    });
}

void cover_thin(const Line& line, Rect clip, const Visit& visit) {
    const Point path = line.to - line.from;
    const bool steep = std::abs(path.y) > std::abs(path.x);
    const auto turned = [&](Point p) { return steep ? Point{p.y, p.x} : p; };
    const Point from = turned(line.from);
    const Point run = turned(path);
    const double slope = run.x == 0 ? 0 : static_cast<double>(run.y) / run.x;
    const Rect box = around(line.from, line.to, 0, clip);
    for (int along = turned(box.corner()).x; along < turned({box.right, box.bottom}).x; ++along) {
        const Point cell =
            turned({along, static_cast<int>(std::floor(from.y + slope * (along - from.x) + 0.5))});
        if (clip.contains(cell)) visit(cell);
    }
}

/// A square that is swept along a line covers the box around its two end positions, less two corners.
void cover_square(const Line& line, Rect clip, const Visit& visit) {
    const double path_x = line.to.x - line.from.x;
    const double path_y = line.to.y - line.from.y;
    const double reach = line.width / 2.0 * (std::abs(path_x) + std::abs(path_y));
    around(line.from, line.to, line.width / 2, clip).for_each([&](Point cell) {
        if (std::abs((cell.x - line.from.x) * path_y - (cell.y - line.from.y) * path_x) <= reach) visit(cell);
    });
}

void cover(const Ellipse& ellipse, Rect clip, const Visit& visit) {
    const Rect box = ellipse.box;
    const auto offset = [](double cell, double low, double high) {
        return (2 * cell + 1 - low - high) / (high - low);
    };
    box.clipped_to(clip).for_each([&](Point cell) {
        const double x = offset(cell.x, box.left, box.right);
        const double y = offset(cell.y, box.top, box.bottom);
        if (x * x + y * y <= 1) visit(cell);
    });
}

void cover(const Stencil& stencil, Rect clip, const Visit& visit) {
    Rect::sized(stencil.corner, stencil.bitmap->size()).clipped_to(clip).for_each([&](Point cell) {
        if ((*stencil.bitmap)[cell - stencil.corner] == stencil.value) visit(cell);
    });
}

void cover(const Line& line, Rect clip, const Visit& visit) {
    if (line.width <= 1) return cover_thin(line, clip, visit);
    if (line.square) return cover_square(line, clip, visit);
    const double radius = line.width / 2.0;
    // An even width has no middle cell, so the line runs between two.
    const double shift = line.width % 2 == 0 ? 0.5 : 0;
    const double path_x = line.to.x - line.from.x;
    const double path_y = line.to.y - line.from.y;
    const double path_squared = std::max(1.0, path_x * path_x + path_y * path_y);
    around(line.from, line.to, line.width / 2 + 1, clip).for_each([&](Point cell) {
        const double x = cell.x - line.from.x - shift;
        const double y = cell.y - line.from.y - shift;
        const double along = std::clamp((x * path_x + y * path_y) / path_squared, 0.0, 1.0);
        const double dx = x - along * path_x;
        const double dy = y - along * path_y;
        if (dx * dx + dy * dy <= radius * radius) visit(cell);
    });
}

/// Fills a polygon a row at a time, between pairs of the places where its edges cross the row.
void cover(const Polygon& polygon, Rect clip, const Visit& visit) {
    const Rect box = box_around(polygon.corners).clipped_to(clip);
    if (box.empty()) return;
    std::vector<std::vector<int>> outline(box.height());
    std::vector<std::vector<double>> crossings(box.height());
    Point from = polygon.corners.back();
    for (const Point to : polygon.corners) {
        cover_thin({from, to}, box, [&](Point cell) { outline[cell.y - box.top].push_back(cell.x); });
        for (int y = std::max(box.top, std::min(from.y, to.y));
             y < std::min(box.bottom, std::max(from.y, to.y)); ++y)
            crossings[y - box.top].push_back(from.x + static_cast<double>(to.x - from.x) * (y - from.y) /
                                                          (to.y - from.y));
        from = to;
    }
    for (int row = 0; row < box.height(); ++row) {
        std::ranges::sort(outline[row]);
        std::ranges::sort(crossings[row]);
        std::size_t passed = 0;
        for (int x = box.left; x < box.right; ++x) {
            while (passed < crossings[row].size() && crossings[row][passed] < x) ++passed;
            if (passed % 2 == 1 || std::ranges::binary_search(outline[row], x)) visit({x, box.top + row});
        }
    }
}

}  // namespace

Rect box_of(const Shape& shape, Rect clip) {
    if (const auto* circle = std::get_if<Circle>(&shape))
        return around(circle->center, circle->center, circle->radius, clip);
    if (const auto* line = std::get_if<Line>(&shape)) return around(line->from, line->to, line->width, clip);
    if (const auto* ellipse = std::get_if<Ellipse>(&shape)) return ellipse->box.clipped_to(clip);
    if (const auto* stencil = std::get_if<Stencil>(&shape))
        return Rect::sized(stencil->corner, stencil->bitmap->size()).clipped_to(clip);
    if (const auto* polygon = std::get_if<Polygon>(&shape))
        return box_around(polygon->corners).clipped_to(clip);
    return std::get<Rect>(shape).clipped_to(clip);
}

void for_each_cell(const Shape& shape, Rect clip, const std::function<void(Point)>& visit) {
    std::visit([&](const auto& each) { cover(each, clip, visit); }, shape);
}

}  // namespace scree
