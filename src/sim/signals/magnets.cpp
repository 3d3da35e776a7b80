#include "sim/signals/magnets.hpp"

#include <algorithm>

#include "sim/tuning.hpp"

namespace scree::signals {
namespace {

using namespace tuning::circuits;

struct Attraction {
    Vec2 force;
    float torque = 0;
};

/// Returns a magnet's field in the frame of what carries it: the grid, or the bitmap of a body.
MagneticField field_in_own_frame(const Part& magnet) {
    std::vector<Point> cells;
    magnet.for_each_site([&](const Sheet& sheet, Point cell) { cells.push_back(sheet.origin + cell); });
    return {std::move(cells), magnet.size};
}

/// Estimates a magnet's force and torque on a body, from a sample of the body's atoms. `carrier` is the body
/// that has the magnet, or null. The exact poses are used, because a force that jumped whenever a body was
/// rounded to another cell would shake it.
Attraction attraction_of(const Matter& matter, const Body& body, const MagneticField& field,
                         const Body* carrier) {
    constexpr float samples = 64;
    const int stride = 1 + static_cast<int>(std::sqrt(static_cast<float>(body.atom_count) / samples));
    const Vec2 center = body.center_in_world();
    const Vec2 turn = direction_at(carrier != nullptr ? carrier->motion.angle : 0);
    const Vec2 origin = carrier != nullptr
                            ? carrier->motion.position - rotated(center_of(carrier->placement.pivot), turn)
                            : Vec2{};
    Attraction sum;
    for (int y = stride / 2; y < body.slots.size().y; y += stride) {
        for (int x = stride / 2; x < body.slots.size().x; x += stride) {
            const Material& material = (*matter.materials)[body.atoms[{x, y}].material];
            if (!has_atom(body.slots[{x, y}]) || !material.magnetic) continue;
            const Vec2 point = body.position_of({x, y});
            const float weight = material.mass() * static_cast<float>(stride * stride) * gravity;
            const Vec2 force =
                rotated(field.pull_at(rotated(point - origin, Vec2{turn.x, -turn.y})), turn) * weight;
            sum.force = sum.force + force;
            sum.torque += cross(point - center, force);
        }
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

    for (const std::size_t index : bodies_in(range)) {
        Body& body = world_.bodies[index];
        if (&body == own) continue;
        // A body that has come to rest in the field stays asleep, until the magnet moves or is switched.
        if (!body.awake && (own == nullptr || !own->awake) && !world_.grid.is_disturbed(box)) continue;
        if (!field) field = field_in_own_frame(magnet);
        const auto [force, torque] = attraction_of(world_.matter, body, *field, own);
        if (force == Vec2{}) continue;
        const float share = std::min(1.0F, magnet_hold * size * gravity / length(force));
        if (!body.awake) body.wake();
        body.apply_impulse(body.center_in_world(), force * share, torque * share);
        if (own == nullptr) continue;
        if (!own->awake) own->wake();
        own->apply_impulse(body.center_in_world(), force * -share, -torque * share);
    }
}

void Magnets::let_go_of_iron(const Part& magnet) {
    const std::vector<Point> cells = magnet.cells(world_);
    if (cells.empty()) return;
    for (const std::size_t index : bodies_in(box_around(cells).grown(static_cast<int>(farthest_magnet))))
        world_.bodies[index].wake();
}

}  // namespace scree::signals
