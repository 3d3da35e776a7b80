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
        const Vec2 way =
            Vec2{std::clamp(point.x, static_cast<float>(box.left), static_cast<float>(box.right)),
                 std::clamp(point.y, static_cast<float>(box.top), static_cast<float>(box.bottom))} -
            point;
        if (dot(way, way) >= least) continue;
        least = dot(way, way);
        shortest = way;
    }
    return shortest;
}

float MagneticField::strength_at(float distance) const {
    return distance > reach_ ? 0 : tuning::circuits::magnet_pull / (1 + distance * distance / (near_ * near_));
}

Vec2 MagneticField::pull_at(Vec2 point) const {
    const Vec2 way = way_from(point);
    const float distance = length(way);
    return distance > 0 ? way * (strength_at(distance) / distance) : Vec2{};
}

}  // namespace scree::signals
