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

/// Estimates a magnet's force and torque on a body, from a sample of the body's atoms. The pull at distance d
/// is proportional to 1 / (1 + d² / near²), and is zero beyond `reach`.
Attraction attraction_of(const Matter& matter, const Body& body, Rect magnet, float near, float reach) {
    constexpr float samples = 64;
    const int stride = 1 + static_cast<int>(std::sqrt(static_cast<float>(body.atom_count) / samples));
    const Vec2 center = body.center_in_world();
    Attraction sum;
    for (int y = stride / 2; y < body.slots.size().y; y += stride) {
        for (int x = stride / 2; x < body.slots.size().x; x += stride) {
            const Material& material = (*matter.materials)[body.atoms[{x, y}].material];
            const Point cell = body.cells[{x, y}];
            const Vec2 way = to_vec(magnet.clamp(cell) - cell);
            const float distance = length(way);
            if (!has_atom(body.slots[{x, y}]) || !material.magnetic || distance == 0 || distance > reach)
                continue;
            const float weight = material.mass() * static_cast<float>(stride * stride) * gravity;
            const Vec2 force =
                way * (magnet_pull * weight / (1 + distance * distance / (near * near)) / distance);
            sum.force = sum.force + force;
            sum.torque += cross(center_of(cell) - center, force);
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
    const std::vector<Point> cells = magnet.cells(world_);
    if (cells.empty()) return;
    const Rect box = box_around(cells);
    const auto size = static_cast<float>(magnet.size);
    const float near = magnet_near + std::sqrt(size);
    const float reach = std::min(near * magnet_reaches, farthest_magnet);
    Body* own = find_by_id(world_.bodies, magnet.body());

    for (const std::size_t index : bodies_in(box.grown(static_cast<int>(reach)))) {
        Body& body = world_.bodies[index];
        if (&body == own) continue;
        // A body that has come to rest in the field stays asleep, until the magnet moves or is switched.
        if (!body.awake && (own == nullptr || !own->awake) && !world_.grid.is_disturbed(box)) continue;
        const auto [force, torque] = attraction_of(world_.matter, body, box, near, reach);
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
