// Copying a piece of a world. clip_turning.cpp turns and mirrors a copy, and pasting.cpp puts it back.
#include "scree/game/clip.hpp"

#include <set>

#include "scree/world/census.hpp"

namespace scree {
namespace {

/// Copies the part of a body that lies in `area`, and returns whether there is any. An atom that has burnt or
/// melted since the body was last read back no longer belongs to it, and stays in the clip's grid.
bool copy_body(const World& world, const Body& source, Rect area, Clip& clip) {
    Body body = source;
    body.placed_slots = {};
    body.cells = {};
    body.slots.bounds().for_each([&](Point local) {
        Slot& slot = body.slots[local];
        body.atoms[local] = {};
        if (!has_atom(slot)) return;
        const Atom atom = atom_of(world.grid, source, local);
        const Point cell = source.cells[local];
        if (!world.reaches_into(cell, area) || !world.materials->bands().solids.contains(atom.material)) {
            slot = Slot::Outside;
            body.damaged = true;
            return;
        }
        body.atoms[local] = atom;
        if (slot == Slot::InGrid) clip.atoms[cell - area.corner()] = {};
    });
    body.count_atoms();
    if (body.atom_count == 0) return false;
    body.shift_by(here - area.corner());
    clip.bodies.push_back(std::move(body));
    return true;
}

/// Copies the joints whose anchors are in the clip. `copied` has the ids of the bodies that the clip has.
void copy_joints(const World& world, Rect area, const std::set<int>& copied, Clip& clip) {
    const auto is_copied = [&](const Anchor& anchor) {
        return (!anchor.on_body() || copied.contains(anchor.body)) &&
               world.reaches_into(world.cell_of(anchor), area);
    };
    for (Joint joint : world.joints) {
        // An anchor in thin air must be in the area only for a tether. For other joints the player does not see
        // that anchor, and so cannot have meant to leave it out.
        const bool needs_no_end = !is_tether(joint.kind) && joint.second.body == Anchor::fixed_point;
        if (!is_copied(joint.first) || !(needs_no_end || is_copied(joint.second))) continue;
        if (needs_no_end && !area.contains(joint.second.cell)) {
            const Point near = area.clamp(joint.second.cell);
            joint.pivot_on_second = joint.pivot_on_second + to_vec(joint.second.cell - near);
            joint.second.cell = near;
        }
        if (joint.wire && !is_copied(*joint.wire)) joint.wire.reset();
        joint.for_each_anchor([&](Anchor& anchor) {
            if (!anchor.on_body()) anchor.cell = anchor.cell - area.corner();
        });
        clip.joints.push_back(joint);
    }
}

}  // namespace

Clip copy_from(const World& world, Rect area) {
    const Point corner = area.corner();
    Clip clip{world.materials, Raster<Atom>(area.size())};
    area.for_each([&](Point cell) { clip.atoms[cell - corner] = world.grid.get(cell); });

    std::set<int> copied;
    for (const Body& body : world.bodies)
        if (body.footprint.overlaps(area) && copy_body(world, body, area, clip)) copied.insert(body.id);
    copy_joints(world, area, copied, clip);

    for (const Particle& particle : world.particles)
        if (area.contains(cell_at(particle.position)))
            clip.particles.emplace_back(particle).position = particle.position - to_vec(corner);
    for (const PlacedAtom& door : world.open_doors)
        if (area.contains(door.cell)) clip.open_doors.push_back({door.cell - corner, door.atom});
    std::ranges::sort(clip.open_doors, {}, door_order);
    for (const Chamber& chamber : world.air.chambers)
        if (chamber.box.clipped_to(area) == chamber.box)
            if (auto moved = chamber.moved([&](Point cell) { return cell - corner; }))
                clip.chambers.push_back(std::move(*moved));
    for (const Sign& sign : world.challenge.signs)
        if (area.contains(sign.cell)) clip.signs.push_back({sign.cell - corner, sign.text});
    return clip;
}

Raster<Atom> Clip::shown_atoms() const {
    Raster<Atom> shown = atoms;
    for (const Body& body : bodies)
        body.slots.bounds().for_each([&](Point local) {
            if (body.slots[local] == Slot::InGrid) shown[body.placement.to_world(local)] = body.atoms[local];
        });
    return shown;
}

std::vector<std::string> materials_in(const Clip& clip) {
    MaterialSet held;
    Clip::for_each_atom(clip, [&](const Atom& atom) { note_materials(atom, held); });
    return names_of(held, *clip.materials);
}

}  // namespace scree
