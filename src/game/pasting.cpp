#include "game/pasting.hpp"

#include "game/drawing.hpp"

namespace scree {
namespace {

/// Removes the cells for which `is_taken` is true from the world's chambers, along with their share of the gas.
void displace_air(World& world, Rect box, const std::function<bool(Point)>& is_taken) {
    std::vector<Chamber> kept;
    for (Chamber& chamber : world.air.chambers) {
        if (!chamber.box.overlaps(box))
            kept.push_back(std::move(chamber));
        else if (auto rest = chamber.moved(
                     [&](Point cell) { return is_taken(cell) ? std::nullopt : std::optional(cell); }))
            kept.push_back(std::move(*rest));
    }
    world.air.chambers = std::move(kept);
}

/// Pastes a clip's chambers. Sealed air counts as matter, so it replaces whatever is in its cells.
void paste_air(const Clip& clip, Point corner, World& world) {
    if (clip.chambers.empty()) return;
    const Rect bounds = world.grid.bounds();
    Bitmap is_sealed(clip.atoms.size());
    std::vector<Chamber> pasted;
    for (const Chamber& chamber : clip.chambers) {
        std::optional<Chamber> moved = chamber.moved([&](Point cell) -> std::optional<Point> {
            if (!bounds.contains(cell + corner)) return std::nullopt;
            is_sealed[cell] = 1;
            world.grid.set(cell + corner, {});
            return cell + corner;
        });
        if (moved) pasted.push_back(std::move(*moved));
    }
    displace_air(world, Rect::sized(corner, is_sealed.size()),
                 [&](Point cell) { return is_sealed.at(cell - corner) != 0; });
    append(world.air.chambers, pasted);
}

void paste_doors(const Clip& clip, Point corner, const Translation& translation, World& world) {
    std::vector<PlacedAtom> doors;
    for (const PlacedAtom& door : clip.open_doors) {
        const Point cell = door.cell + corner;
        if (!world.grid.bounds().contains(cell)) continue;
        doors.push_back({cell, translation(door.atom)});
        if (world.is_terrain(cell)) world.grid.set(cell, {});
        world.grid.mark_dirty(cell);
    }
    if (doors.empty()) return;
    // Where the world has an open door too, the clip's comes first and is the one that stays.
    append(doors, world.open_doors);
    std::ranges::stable_sort(doors, {}, door_order);
    doors.erase(std::ranges::unique(doors, {}, &PlacedAtom::cell).begin(), doors.end());
    world.open_doors = std::move(doors);
}

}  // namespace

std::string paste(const Paste& paste, Author author, World& world, Bodies& bodies) {
    const Clip& clip = *paste.clip;
    const Point corner = paste.corner;
    const Rect area = Rect::sized(corner, clip.atoms.size()).clipped_to(world.grid.bounds());
    std::vector<Sign>& signs = world.challenge.signs;
    for (const Sign& sign : clip.signs)
        if (area.contains(sign.cell + corner) && signs.size() < Challenge::most_of_each)
            signs.push_back({sign.cell + corner, sign.text});
    if (area.empty() || materials_in(clip).empty()) return "";
    const Translation translation(*clip.materials, *world.materials);

    std::vector<Body> rigid = clip.bodies;
    for (Body& body : rigid) {
        body.author = author;
        body.shift_by(corner);
        for (Atom& atom : body.atoms.values()) atom = translation(atom);
    }
    std::vector<Joint> joints = clip.joints;
    for (Joint& joint : joints)
        joint.for_each_anchor([&](Anchor& anchor) {
            if (!anchor.on_body()) anchor.cell = anchor.cell + corner;
        });

    // Everything that the clip replaces is cleared first, so that no part of the clip replaces another.
    paste_air(clip, corner, world);
    paste_doors(clip, corner, translation, world);
    bodies.clear_cells_for(rigid);
    area.for_each([&](Point cell) {
        if (const Atom& atom = clip.atoms[cell - corner]; atom.material != empty_id)
            world.grid.set(cell, translation(atom));
    });
    for (const Particle& particle : clip.particles)
        if (const Vec2 position = particle.position + to_vec(corner);
            world.grid.bounds().contains(cell_at(position)) && has_space(world.particles))
            launch(world.particles, {translation(particle.atom), position, particle.velocity, particle.waited});
    note_redrawn(world, area);
    world.structures.forget_losses(area);
    return bodies.insert(std::move(rigid), std::move(joints));
}

void cut(const Cut& cut, World& world, Bodies& bodies) {
    const Rect area = cut.area.clipped_to(world.grid.bounds());
    if (area.empty()) return;
    const std::size_t doors = std::erase_if(world.open_doors, [&](const PlacedAtom& door) {
        if (area.contains(door.cell)) world.grid.mark_dirty(door.cell);
        return area.contains(door.cell);
    });
    std::erase_if(world.challenge.signs, [&](const Sign& sign) { return area.contains(sign.cell); });
    std::erase_if(world.particles, [&](const Particle& each) { return area.contains(cell_at(each.position)); });
    std::erase_if(world.air.chambers,
                  [&](const Chamber& each) { return each.box.clipped_to(area) == each.box; });
    bool has_erased = doors > 0;
    area.for_each([&](Point cell) {
        if (world.grid.material(cell) == empty_id) return;
        note_erasure(world, cell);
        world.grid.set(cell, {});
        has_erased = true;
    });
    if (has_erased) note_redrawn(world, area);
    bodies.cut_away(area);
}

}  // namespace scree
