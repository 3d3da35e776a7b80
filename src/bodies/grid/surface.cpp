#include "bodies/grid/surface.hpp"

#include <algorithm>

#include "bodies/grid/fins.hpp"
#include "bodies/tuning.hpp"
#include "scree/geometry/shapes.hpp"

namespace scree {
namespace {

/// Whether a ray from a point of a shape's outline runs into the shape again.
bool faces_itself(const Bitmap& shape, Vec2 point, Vec2 normal) {
    // The ray starts beyond the cells that the simplified outline may have cut off.
    for (point = point + normal * 2; shape.bounds().contains(cell_at(point)); point = point + normal)
        if (shape[cell_at(point)] != 0) return true;
    return false;
}

float thinness_at(const Bitmap& shape, Vec2 point, Vec2 normal) {
    using namespace tuning::flight;
    const float size = length(to_vec(shape.size()));
    float thickness = 1;
    while (thickness * blunt_slenderness < size && shape.at(cell_at(point - normal * (thickness + 0.5F))) != 0)
        ++thickness;
    return std::clamp((size / thickness - blunt_slenderness) / (plate_slenderness - blunt_slenderness), 0.0F,
                      1.0F);
}

void add_panels(BodySurface& surface, const Body& body, const Bitmap& shape, Vec2 from, Vec2 to) {
    using namespace tuning::flight;
    if (from == to) return;
    const Vec2 edge = to - from;
    const Vec2 normal = Vec2{edge.y, -edge.x} * (1 / length(edge));
    const int count = std::min(1 + static_cast<int>(length(edge) / panel_width), most_panels);
    for (int index = 0; index < count; ++index) {
        const float place = static_cast<float>(2 * index + 1 - count) / static_cast<float>(count);
        const Vec2 middle = (from + to + edge * place) * 0.5F;
        if (faces_itself(shape, middle, normal)) continue;
        const float thinness = thinness_at(shape, middle, normal);
        const bool is_hollow = body.slots.at(cell_at(middle + normal * 2)) == Slot::Pocket;
        const float drag = blunt_drag + ((is_hollow ? canopy_drag : plate_drag) - blunt_drag) * thinness;
        surface.panels.push_back(
            {middle, normal, length(edge) / static_cast<float>(count), place, thinness, drag});
    }
}

void add_machines(BodySurface& surface, const Body& body, const MaterialTable& materials) {
    body.slots.bounds().for_each([&](Point local) {
        if (!has_atom(body.slots[local])) return;
        const Behavior behavior = materials[body.atoms[local].material].behavior;
        if (belt_direction(behavior) != 0) surface.has_conveyor = true;
        if (behavior != Behavior::Thruster) return;
        Point outward;
        for (const Point side : four_neighbors)
            if (!has_atom(body.slots.at(local + side))) outward = outward + side;
        if (outward != here) surface.nozzles.push_back({local, outward});
    });
}

BodySurface surface_of(const Body& body, const MaterialTable& materials) {
    using tuning::flight::outline_tolerance;
    const Bitmap shape = body.shape();
    const Vec2 center = center_of(body.placement.pivot) + body.center;
    BodySurface surface{.fins = find_fins(shape, center)};
    for (const Contour& exact : outlines(shape)) {
        if (doubled_area(exact) < 0) continue;
        const Contour loop = simplified(exact, {outline_tolerance, outline_tolerance});
        for (std::size_t i = 0; i < loop.size(); ++i)
            add_panels(surface, body, shape, to_vec(loop[i]), to_vec(loop[(i + 1) % loop.size()]));
    }
    for (BodySurface::Panel& panel : surface.panels) panel.middle = panel.middle - center;
    add_machines(surface, body, materials);
    return surface;
}

}  // namespace

void SurfaceCache::synchronize(const BodyState& rigid) {
    std::erase_if(entries_, [&](const Entry& entry) { return rigid.find_body(entry.id) == nullptr; });
    // A new body has a higher id than all the others, so it comes last.
    while (entries_.size() < rigid.bodies.size()) entries_.push_back({rigid.bodies[entries_.size()].id});
}

const BodySurface& SurfaceCache::of(std::size_t index, const Body& body, const MaterialTable& materials) {
    Entry& entry = entries_[index];
    assert(entry.id == body.id);
    if (!entry.surface) entry.surface = surface_of(body, materials);
    return *entry.surface;
}

}  // namespace scree
