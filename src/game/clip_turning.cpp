// Turning a clip by a quarter, and mirroring it.
#include <map>

#include "scree/game/clip.hpp"

namespace scree {
namespace {

/// A transform that maps a rectangle onto another: a quarter turn, or a mirroring.
struct Symmetry {
    Vec2 (*direction)(Vec2) = nullptr;
    Vec2 origin;  ///< Where the transform takes the top left corner.

    Vec2 point(Vec2 from) const { return direction(from) + origin; }
    Point cell(Point from) const { return cell_at(point(center_of(from))); }
    Atom atom(Atom from) const {
        if (from.has_current()) from.set_current(Current::at(direction(from.extras.current.velocity())));
        return from;
    }
};

/// Transforms the parts of a clip that a turn and a mirroring treat alike. The callers adjust the angles, and
/// the bitmaps of the bodies.
Clip moved(const Clip& clip, Point size, const Symmetry& move) {
    Clip result{clip.materials, Raster<Atom>(size), clip.bodies, clip.joints};
    clip.atoms.bounds().for_each(
        [&](Point cell) { result.atoms[move.cell(cell)] = move.atom(clip.atoms[cell]); });
    for (Body& body : result.bodies) {
        body.motion.position = move.point(body.motion.position);
        body.motion.velocity = move.direction(body.motion.velocity);
        body.placement.origin = move.cell(body.placement.origin);
        body.support = {};
        body.support_spin = 0;
    }
    for (Joint& joint : result.joints) {
        joint.for_each_anchor([&](Anchor& anchor) {
            if (!anchor.on_body()) anchor.cell = move.cell(anchor.cell);
        });
        joint.impulse = {};
        joint.angular_impulse = 0;
    }
    for (const Particle& particle : clip.particles)
        result.particles.push_back(
            {move.atom(particle.atom), move.point(particle.position), move.direction(particle.velocity)});
    for (const PlacedAtom& door : clip.open_doors)
        result.open_doors.push_back({move.cell(door.cell), door.atom});
    std::ranges::sort(result.open_doors, {}, door_order);
    for (const Chamber& chamber : clip.chambers)
        if (auto next = chamber.moved([&](Point cell) { return move.cell(cell); }))
            result.chambers.push_back(std::move(*next));
    for (const Sign& sign : clip.signs) result.signs.push_back({move.cell(sign.cell), sign.text});
    return result;
}

/// Hides the atoms of bodies that lie beyond the clip's edge. A tilted body rounds to slightly different cells
/// once it is turned, so a few of its atoms may end up there.
void hide_overhang(Clip& clip) {
    for (Body& body : clip.bodies)
        body.slots.bounds().for_each([&](Point local) {
            if (body.slots[local] == Slot::InGrid &&
                !clip.atoms.bounds().contains(body.placement.to_world(local)))
                body.slots[local] = Slot::Hidden;
        });
}

Point flipped(Point local, const Body& body) {
    return {body.slots.size().x - 1 - local.x, local.y};
}

void mirror_bitmap(Body& body) {
    for (int y = 0; y < body.slots.size().y; ++y) {
        std::ranges::reverse(std::span(&body.slots[{0, y}], body.slots.size().x));
        std::ranges::reverse(std::span(&body.atoms[{0, y}], body.slots.size().x));
    }
    Placement& placement = body.placement;
    placement.pivot = flipped(placement.pivot, body);
    placement.quarter_turns = -placement.quarter_turns & 3;
    body.central_slot = flipped(body.central_slot, body);
    for (float* sided : {&placement.shear_x, &placement.shear_y, &placement.angle, &body.center.x,
                         &body.motion.angle, &body.motion.spin})
        *sided = -*sided;
}

}  // namespace

Clip Clip::turned_clockwise() const {
    constexpr float quarter = 90 * radians_per_degree;
    const Point size{atoms.size().y, atoms.size().x};
    const Symmetry turn{[](Vec2 way) { return Vec2{-way.y, way.x}; }, to_vec({size.x, 0})};
    Clip result = moved(*this, size, turn);
    for (Body& body : result.bodies) {
        body.motion.angle += quarter;
        body.placement.angle += quarter;
        body.placement.quarter_turns = (body.placement.quarter_turns + 1) & 3;
    }
    // A joint is measured in the frame of its second side. If that side is a body, the frame has turned
    // already.
    for (Joint& joint : result.joints) {
        if (joint.second.on_body()) continue;
        joint.pivot_on_second = turn.direction(joint.pivot_on_second);
        joint.axis = turn.direction(joint.axis);
        joint.angle += quarter;
    }
    hide_overhang(result);
    return result;
}

Clip Clip::mirrored() const {
    const Symmetry mirror{[](Vec2 way) { return Vec2{-way.x, way.y}; }, to_vec({atoms.size().x, 0})};
    Clip result = moved(*this, atoms.size(), mirror);
    for_each_atom(result, [&](Atom& atom) {
        const Material& material = (*materials)[atom.material];
        const MaterialId image = material.mirror_image.id;
        // Only a solid can stand in for a solid, since the atom may be a part of a body.
        if (material.is_solid() && (*materials)[image].is_solid()) atom.material = image;
    });
    std::map<int, const Body*> by_id;
    for (Body& body : result.bodies) {
        mirror_bitmap(body);
        by_id[body.id] = &body;
    }
    for (Joint& joint : result.joints) {
        joint.for_each_anchor([&](Anchor& anchor) {
            if (anchor.on_body()) anchor.cell = flipped(anchor.cell, *by_id.at(anchor.body));
        });
        joint.pivot_on_second = mirror.direction(joint.pivot_on_second);
        joint.axis = mirror.direction(joint.axis);
        joint.angle = -joint.angle;
        if (!is_hinge(joint.kind)) continue;
        joint.settings.speed = -joint.settings.speed;
        if (auto& limits = joint.settings.limits) limits = {-(*limits)[1], -(*limits)[0]};
    }
    hide_overhang(result);
    return result;
}

}  // namespace scree
