#include "sim/signals/magnetic_field.hpp"

#include <limits>
#include <tuple>

#include "sim/tuning.hpp"

namespace scree::signals {
namespace {

/// The distance at which the pull of a magnet of this many atoms is halved, in cells.
float half_distance_of(int size) {
    return tuning::circuits::magnet_near + std::sqrt(static_cast<float>(size));
}

/// Joins cells into horizontal runs, and then stacks the runs that have the same ends.
std::vector<Rect> boxes_of(std::vector<Point> cells) {
    std::ranges::sort(cells, {}, [](Point cell) { return std::pair(cell.y, cell.x); });
    std::vector<Rect> runs;
    for (const Point cell : cells) {
        if (!runs.empty() && runs.back().top == cell.y && runs.back().right == cell.x)
            ++runs.back().right;
        else
            runs.push_back(Rect::sized(cell, {1, 1}));
    }
    std::ranges::sort(runs, {}, [](Rect run) { return std::tuple(run.left, run.right, run.top); });
    std::vector<Rect> boxes;
    for (const Rect run : runs) {
        if (!boxes.empty() && boxes.back() == Rect{run.left, boxes.back().top, run.right, run.top})
            ++boxes.back().bottom;
        else
            boxes.push_back(run);
    }
    return boxes;
}

/// The offset from a point to the nearest point of a box.
Vec2 way_to(Rect box, Vec2 point) {
    const auto along = [](float from, int low, int high) {
        return std::min(std::max(from, static_cast<float>(low)), static_cast<float>(high)) - from;
    };
    return {along(point.x, box.left, box.right), along(point.y, box.top, box.bottom)};
}

}  // namespace

MagneticField::MagneticField(std::vector<Point> cells, int size)
    : boxes_(boxes_of(std::move(cells))), near_(half_distance_of(size)), reach_(reach_of(size)) {}

float MagneticField::reach_of(int size) {
    return std::min(half_distance_of(size) * tuning::circuits::magnet_reaches,
                    tuning::circuits::farthest_magnet);
}

Vec2 MagneticField::way_from(Vec2 point) const {
    Vec2 shortest;
    float least = std::numeric_limits<float>::infinity();
    for (const Rect box : boxes_) {
        const Vec2 way = way_to(box, point);
        if (dot(way, way) >= least) continue;
        least = dot(way, way);
        shortest = way;
    }
    return shortest;
}

float MagneticField::strength_at(float distance) const {
    return distance > reach_ ? 0 : tuning::circuits::magnet_pull / (1 + distance * distance / (near_ * near_));
}

bool MagneticField::pull_at(Points& points, Vec2 middle, float radius) const {
    const float distance = length(way_from(middle));
    if (distance - radius > reach_) return false;
    // The loops take whole vectors, so they need no scalar tail.
    constexpr std::size_t lanes = 4;
    const std::size_t count = (points.count + lanes - 1) & ~(lanes - 1);
    for (std::size_t index = points.count; index < count; ++index) points.x[index] = points.y[index] = 0;
    Points ways;
    for (std::size_t index = 0; index < count; ++index)
        ways.x[index] = ways.y[index] = std::numeric_limits<float>::infinity();
    // By the triangle inequality, no box that is farther than this from the middle is the nearest to any point.
    const float farthest = distance + 2 * radius;
    for (const Rect box : boxes_) {
        if (const Vec2 way = way_to(box, middle); dot(way, way) > farthest * farthest) continue;
        for (std::size_t index = 0; index < count; ++index) {
            const Vec2 way = way_to(box, {points.x[index], points.y[index]});
            const Vec2 shortest{ways.x[index], ways.y[index]};
            const bool is_shorter = dot(way, way) < dot(shortest, shortest);
            ways.x[index] = is_shorter ? way.x : shortest.x;
            ways.y[index] = is_shorter ? way.y : shortest.y;
        }
    }
    for (std::size_t index = 0; index < count; ++index) {
        const float own_distance = length({ways.x[index], ways.y[index]});
        const float scale = strength_at(own_distance) / std::max(own_distance, 1e-9F);
        points.x[index] = ways.x[index] * scale;
        points.y[index] = ways.y[index] * scale;
    }
    return true;
}

}  // namespace scree::signals
