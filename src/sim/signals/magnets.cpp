#include "sim/signals/magnets.hpp"

#include <algorithm>

#include "sim/tuning.hpp"

namespace scree::signals {
namespace {

using namespace tuning::circuits;

/// Returns a magnet's field in the frame of what carries it: the grid, or the bitmap of a body.
MagneticField field_in_own_frame(const Part& magnet) {
    std::vector<Point> cells;
    magnet.for_each_site([&](const Sheet& sheet, Point cell) { cells.push_back(sheet.origin + cell); });
    return {std::move(cells), magnet.size};
}

/// Takes about `Points::most` of a body's atoms, on a lattice, and keeps the magnetic ones. The exact pose is
/// used, because a force that jumped whenever a body was rounded to another cell would shake it.
Iron iron_of(const Matter& matter, const Body& body) {
    const int stride = 1 + static_cast<int>(std::sqrt(static_cast<float>(body.atom_count) / Points::most));
    Iron iron{.center = body.center_in_world(), .radius = 1};
    const Vec2 turn = direction_at(body.motion.angle);
    for (int y = stride / 2; y < body.slots.size().y; y += stride) {
        for (int x = stride / 2; x < body.slots.size().x; x += stride) {
            const Material& material = (*matter.materials)[body.atoms[{x, y}].material];
            if (!has_atom(body.slots[{x, y}]) || !material.magnetic) continue;
            const Vec2 arm = rotated(to_vec(Point{x, y} - body.placement.pivot) - body.center, turn);
            iron.samples.push_back({arm, material.mass() * static_cast<float>(stride * stride) * gravity});
            iron.radius = std::max(iron.radius, length(arm));
        }
    }
    return iron;
}

/// The frame of a magnet's field, in the world.
struct Frame {
    Vec2 origin;
    Vec2 turn{1, 0};
};

Frame frame_of(const Body* carrier) {
    if (carrier == nullptr) return {};
    const Vec2 turn = direction_at(carrier->motion.angle);
    return {carrier->motion.position - rotated(center_of(carrier->placement.pivot), turn), turn};
}

/// Returns a magnet's force on a body, and its torque about the body's center of mass.
Twist attraction_of(const Iron& iron, const MagneticField& field, Frame frame) {
    const Vec2 back{frame.turn.x, -frame.turn.y};
    const Vec2 center = rotated(iron.center - frame.origin, back);
    Twist sum;
    for (std::span left(iron.samples); !left.empty();) {
        Points points;
        points.count = std::min(left.size(), Points::most);
        for (std::size_t index = 0; index < points.count; ++index) {
            const Vec2 point = center + rotated(left[index].arm, back);
            points.x[index] = point.x;
            points.y[index] = point.y;
        }
        if (!field.pull_at(points, center, iron.radius)) return {};
        for (std::size_t index = 0; index < points.count; ++index) {
            const Vec2 force = rotated({points.x[index], points.y[index]}, frame.turn) * left[index].weight;
            sum = sum + Twist{force, cross(left[index].arm, force)};
        }
        left = left.subspan(points.count);
    }
    return sum;
}

}  // namespace

std::vector<std::size_t> Magnets::bodies_in(Rect box) {
    if (world_.bodies.empty()) return {};
    if (!finder_) finder_.emplace(world_.bodies);
    std::vector<std::size_t> indices = finder_->candidates(box);
    std::erase_if(indices, [&](std::size_t index) { return !world_.bodies[index].footprint.overlaps(box); });
    return indices;
}

void Magnets::pull_iron(const Part& magnet) {
    std::vector<Point> cells = magnet.cells(world_);
    if (cells.empty()) return;
    const Rect box = box_around(cells);
    const Rect range = box.grown(static_cast<int>(MagneticField::reach_of(magnet.size)) + 1);
    live_.push_back({std::move(cells), magnet.size, range});
    const auto size = static_cast<float>(magnet.size);
    std::optional<MagneticField> field;
    Body* own = find_by_id(world_.bodies, magnet.body());
    const Frame frame = frame_of(own);
    iron_.resize(world_.bodies.size());

    for (const std::size_t index : bodies_in(range)) {
        Body& body = world_.bodies[index];
        if (&body == own) continue;
        // A body that has come to rest in the field stays asleep, until the magnet moves or is switched.
        if (!body.awake && (own == nullptr || !own->awake) && !world_.grid.is_disturbed(box)) continue;
        std::optional<Iron>& iron = iron_[index];
        if (!iron) iron = iron_of(world_.matter, body);
        if (iron->samples.empty()) continue;
        if (!field) field = field_in_own_frame(magnet);
        const auto [force, torque] = attraction_of(*iron, *field, frame);
        if (force == Vec2{}) continue;
        const float share = std::min(1.0F, magnet_hold * size * gravity / length(force));
        if (!body.awake) body.wake();
        body.apply_impulse(iron->center, force * share, torque * share);
        if (own == nullptr) continue;
        if (!own->awake) own->wake();
        own->apply_impulse(iron->center, force * -share, -torque * share);
    }
}

void Magnets::let_go_of_iron(const Part& magnet) {
    const std::vector<Point> cells = magnet.cells(world_);
    if (cells.empty()) return;
    for (const std::size_t index : bodies_in(box_around(cells).grown(static_cast<int>(farthest_magnet))))
        world_.bodies[index].wake();
}

}  // namespace scree::signals
