#include "sim/signals/magnets.hpp"

#include <algorithm>
#include <ranges>

#include "scree/base/batches.hpp"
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

std::vector<std::size_t> Magnets::bodies_in(Rect box) const {
    return finder_->find(box, [&](std::size_t index) { return world_.bodies[index].footprint.overlaps(box); });
}

void Magnets::find_pulls(const Part& magnet, LiveMagnet& live, std::vector<Pull>& pulls) const {
    live = {magnet.cells(world_), magnet.size};
    if (live.cells.empty()) return;
    const Rect box = box_around(live.cells);
    live.range = box.grown(static_cast<int>(MagneticField::reach_of(magnet.size)) + 1);
    std::optional<MagneticField> field;
    Body* carrier = find_by_id(world_.bodies, magnet.body());
    const Frame frame = frame_of(carrier);
    for (const std::size_t index : bodies_in(live.range)) {
        Body& body = world_.bodies[index];
        if (&body == carrier) continue;
        // A body that has come to rest in the field stays asleep, until the magnet moves or is switched.
        if (!body.awake && (carrier == nullptr || !carrier->awake) && !world_.grid.is_disturbed(box)) continue;
        std::call_once(has_iron_[index], [&] { iron_[index] = iron_of(world_.matter, body); });
        if (iron_[index].samples.empty()) continue;
        if (!field) field = field_in_own_frame(magnet);
        const Twist load = attraction_of(iron_[index], *field, frame);
        if (load.linear == Vec2{}) continue;
        const float most = magnet_hold * static_cast<float>(magnet.size) * gravity;
        pulls.push_back({&body, carrier, load * std::min(1.0F, most / length(load.linear))});
    }
}

void Magnets::pull_iron(std::span<const Part* const> magnets) {
    if (magnets.empty()) return;
    if (!finder_) finder_.emplace(world_.bodies);
    iron_.resize(world_.bodies.size());
    has_iron_.resize(world_.bodies.size());
    live_.resize(magnets.size());
    constexpr std::size_t batch_size = 32;
    std::vector<std::vector<Pull>> pulls(count_batches(magnets.size(), batch_size));
    for_each_batch(workers_, magnets.size(), batch_size, [&](std::size_t first, std::size_t end) {
        for (std::size_t index = first; index < end; ++index)
            find_pulls(*magnets[index], live_[index], pulls[first / batch_size]);
    });
    std::erase_if(live_, [](const LiveMagnet& magnet) { return magnet.cells.empty(); });
    for (const auto& [body, carrier, load] : pulls | std::views::join) {
        if (!body->awake) body->wake();
        body->apply_impulse(load.linear, load.angular);
        if (carrier == nullptr) continue;
        if (!carrier->awake) carrier->wake();
        carrier->apply_impulse(iron_[body - world_.bodies.data()].center, load.linear * -1, -load.angular);
    }
}

void Magnets::let_go_of_iron(const Part& magnet) {
    const std::vector<Point> cells = magnet.cells(world_);
    if (cells.empty()) return;
    if (!finder_) finder_.emplace(world_.bodies);
    for (const std::size_t index : bodies_in(box_around(cells).grown(static_cast<int>(farthest_magnet))))
        world_.bodies[index].wake();
}

}  // namespace scree::signals
