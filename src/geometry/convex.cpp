#include <algorithm>
#include <utility>

#include "scree/geometry/shapes.hpp"

namespace scree {
namespace {

/// The deepest concavity, in cells, that a part may have and still count as convex. A rasterized slope or arc
/// lies within a cell of its convex hull, so anything deeper is a real dent.
constexpr float deepest_dent = 0.95F;

/// A stack of horizontal runs of cells, one for each row, in which each run touches the one above.
using Strip = std::vector<Rect>;

/// Divides the filled cells into strips. Each run continues a strip that it touches in the row above, and a new
/// strip starts wherever the shape forks or joins.
std::vector<Strip> strips_of(const Bitmap& bitmap) {
    std::vector<Strip> strips;
    std::vector<std::size_t> open;
    for (int y = 0; y < bitmap.size().y; ++y) {
        std::vector<std::size_t> reached;
        auto candidate = open.begin();
        for (int x = 0; x < bitmap.size().x; ++x) {
            if (bitmap[{x, y}] == 0) continue;
            Rect run{x, y, x, y + 1};
            while (bitmap.at({run.right, y}) != 0) ++run.right;
            x = run.right;
            while (candidate != open.end() && strips[*candidate].back().right <= run.left) ++candidate;
            const bool continues = candidate != open.end() && strips[*candidate].back().left < run.right;
            reached.push_back(continues ? *candidate++ : strips.size());
            if (!continues) strips.emplace_back();
            strips[reached.back()].push_back(run);
        }
        open = std::move(reached);
    }
    return strips;
}

float depth_inside(const Contour& hull, Vec2 point) {
    float depth = 1e9F;
    for (std::size_t i = 0; i < hull.size(); ++i) {
        const Vec2 side = to_vec(hull[(i + 1) % hull.size()] - hull[i]);
        depth = std::min(depth, cross(side, point - to_vec(hull[i])) / length(side));
    }
    return depth;
}

void add_corners(Rect row, std::vector<Point>& corners) {
    corners.insert(
        corners.end(),
        {{row.left, row.top}, {row.right, row.top}, {row.left, row.bottom}, {row.right, row.bottom}});
}

/// Adds convex polygons that cover a strip to `parts`. The strip is split recursively, between the two rows at
/// its deepest dent, until no dent is deeper than `deepest_dent`.
void cover_strip(std::span<const Rect> rows, std::vector<Contour>& parts) {
    std::vector<Point> corners;
    for (const Rect& row : rows) add_corners(row, corners);
    Contour hull = convex_hull(std::move(corners));

    std::size_t cut = 0;
    float deepest = deepest_dent;
    for (std::size_t i = 1; i < rows.size(); ++i) {
        for (const int x :
             {std::max(rows[i - 1].left, rows[i].left), std::min(rows[i - 1].right, rows[i].right)}) {
            const float depth = depth_inside(hull, to_vec({x, rows[i].top}));
            if (depth <= deepest) continue;
            deepest = depth;
            cut = i;
        }
    }
    if (cut == 0) return parts.push_back(std::move(hull));
    cover_strip(rows.first(cut), parts);
    cover_strip(rows.subspan(cut), parts);
}

}  // namespace

/// This is Andrew's monotone chain algorithm.
Contour convex_hull(std::vector<Point> points) {
    std::ranges::sort(points, {}, by_column);
    Contour hull;
    for (int half = 0; half < 2; ++half) {
        const std::size_t start = hull.size();
        for (const Point point : points) {
            while (hull.size() >= start + 2 &&
                   cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0)
                hull.pop_back();
            hull.push_back(point);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

Contour convex_hull(const Bitmap& bitmap) {
    std::vector<Point> corners;
    for (int y = 0; y < bitmap.size().y; ++y) {
        Rect row{0, y, bitmap.size().x, y + 1};
        while (!row.empty() && bitmap[{row.left, y}] == 0) ++row.left;
        while (!row.empty() && bitmap[{row.right - 1, y}] == 0) --row.right;
        if (!row.empty()) add_corners(row, corners);
    }
    return convex_hull(std::move(corners));
}

bool encloses(const Contour& hull, Point corner) {
    return depth_inside(hull, to_vec(corner)) >= 0;
}

std::optional<std::vector<Contour>> convex_parts(const Bitmap& bitmap, std::size_t most) {
    const std::vector<Strip> strips = strips_of(bitmap);
    if (strips.size() > most) return std::nullopt;
    std::vector<Contour> parts;
    for (const Strip& strip : strips) {
        cover_strip(strip, parts);
        if (parts.size() > most) return std::nullopt;
    }
    return parts;
}

}  // namespace scree
