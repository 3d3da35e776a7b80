#include "app/tools/snapping.hpp"

#include <fmt/format.h>

namespace scree {
namespace {

/// Moves the end of a segment onto the nearest multiple of 45°, if that is near. A lift that leans would jam in
/// its shaft, and a floor that slopes would drain.
Point squared(Point from, Point to) {
    constexpr float widest_miss = 4 * radians_per_degree;
    const Vec2 way = to_vec(to - from);
    for (const Point step : eight_neighbors) {
        const Vec2 direction = to_vec(step);
        if (std::abs(cross(way, direction)) < dot(way, direction) * std::tan(widest_miss))
            return from + step * static_cast<int>(std::lround(dot(way, direction) / dot(direction, direction)));
    }
    return to;
}

/// Returns the nearest axle, or the center of a body under the pointer, if either is within reach.
std::optional<Point> axle_near(Point cell, const ShapeContext& context) {
    const World& world = context.game.world();
    std::optional<Point> found;
    float nearest = INFINITY;
    const auto consider = [&](Point place, float reach) {
        const float distance = length(to_vec(place - cell));
        if (distance > reach || distance >= nearest) return;
        nearest = distance;
        found = place;
    };
    for (const Joint& joint : world.joints)
        if (is_hinge(joint.kind)) consider(world.cell_of(joint.first), context.tolerance());
    if (found) return found;
    for (const Body& body : world.bodies) {
        const Point size = body.slots.size();
        const Point middle = body.placement.to_world({size.x / 2, size.y / 2});
        // A small body must keep places that do not snap, such as that of a crank pin.
        const float reach = std::min(2 * context.tolerance(), static_cast<float>(std::max(size.x, size.y)) / 5);
        if (body.covers(cell) && body.covers(middle)) consider(middle, reach);
    }
    return found;
}

Point snapped_anchor(Point cell, const ShapeContext& context) {
    if (const std::optional<Point> axle = context.guides.snaps ? axle_near(cell, context) : std::nullopt)
        return *axle;
    // The grid must not take a joint off the body that was clicked.
    const World& world = context.game.world();
    const Point crossing = context.guides.on_grid(cell);
    return world.anchor_at(crossing).body == world.anchor_at(cell).body ? crossing : cell;
}

/// Returns the first and the last cell of a box whose edges are on the grid. It is at least one square of the
/// grid.
std::pair<Point, Point> snapped_box(Rect box, const Guides& guides) {
    const Point first = guides.on_grid(box.corner());
    const Point end = guides.on_grid({box.right - 1, box.bottom - 1});
    return {first, Point{std::max(end.x, first.x + guides.grid), std::max(end.y, first.y + guides.grid)} -
                       Point{1, 1}};
}

}  // namespace

Gesture snapped(Gesture drag, Geometry geometry, const ShapeContext& context) {
    const Guides& guides = context.guides;
    Point from = guides.on_grid(drag.from());
    Point to = guides.on_grid(drag.to());
    switch (geometry) {
        case Geometry::Freehand: return drag;
        case Geometry::Place:
        case Geometry::Radius: break;
        case Geometry::Corners:
            if (guides.grid == 0) break;
            std::tie(from, to) = drag.is_click() ? std::pair(from, from) : snapped_box(drag.box(), guides);
            break;
        case Geometry::Segment:
            if (!drag.corners.empty()) from = drag.corners.back();
            if (guides.snaps && guides.grid == 0) to = squared(from, to);
            break;
        case Geometry::Link:
            from = snapped_anchor(drag.from(), context);
            to = drag.is_click() ? from : snapped_anchor(drag.to(), context);
            break;
        case Geometry::Stroke:
            from = snapped_anchor(drag.from(), context);
            to = from + guides.on_grid(guides.snaps ? squared(here, drag.to() - drag.from())
                                                    : drag.to() - drag.from());
            break;
        case Geometry::Offset:
            from = drag.from();
            to = from + guides.on_grid(drag.to() - from);
            break;
    }
    drag.path = {from, to};
    return drag;
}

std::string measure(const Gesture& drag, Geometry geometry) {
    const Point way = drag.to() - drag.from();
    if (way == here || is_one_of(geometry, {Geometry::Freehand, Geometry::Place})) return "";
    if (geometry == Geometry::Corners) return fmt::format("{} × {}", drag.box().width(), drag.box().height());
    if (geometry == Geometry::Offset) return fmt::format("{:+}, {:+}", way.x, way.y);
    if (geometry == Geometry::Radius) return fmt::format("radius {}", static_cast<int>(length(to_vec(way))));
    // The angle is given as on paper, where it grows counterclockwise.
    return fmt::format("{:.0f} cells, {}°", length(to_vec(way)),
                       std::lround(std::atan2(-way.y, way.x) / radians_per_degree));
}

}  // namespace scree
