#include "scree/game/clip.hpp"

#include <map>

namespace scree {

namespace {

template <class Move>
Clip moved(const Clip& clip, Point size, Move move) {
    Clip result{clip.materials, Raster<Atom>(size), Raster<std::uint16_t>(size), clip.bodies, clip.joints};
    const auto turned = [&](Vec2 velocity) {
        return to_vec(move({1, 0}) - move(here)) * velocity.x + to_vec(move(below) - move(here)) * velocity.y;
    };
    for (BodyOptions& body : result.bodies) body.velocity = turned(body.velocity);
    clip.atoms.bounds().for_each([&](Point cell) {
        Atom& atom = result.atoms[move(cell)] = clip.atoms[cell];
        if (atom.has_current()) atom.set_current(Current::at(turned(atom.extras.current.velocity())));
        result.owners[move(cell)] = clip.owners[cell];
    });
    for (Join& joint : result.joints) {
        joint.first = move(joint.first);
        joint.second = move(joint.second);
        joint.axis = turned(joint.axis);
        if (joint.wire) joint.wire = move(*joint.wire);
    }
    return result;
}

void copy_joints(const World& world, Rect area, const std::map<int, Point>& any_cell_of, Clip& clip) {
    for (const Joint& joint : world.joints) {
        const Point first = world.cell_of(joint.first);
        Point second = world.cell_of(joint.second);
        // All but a tether need only find their second body, which may be hidden at the cell that they held.
        if (const auto other = any_cell_of.find(joint.second.body); !is_tether(joint.kind))
            second = other != any_cell_of.end()              ? other->second
                     : joint.second.body == Anchor::thin_air ? first
                                                             : second;
        if (!area.contains(first) || !area.contains(second)) continue;

        const Vec2 axis = world.axis_of(joint);
        Join& join =
            clip.joints.emplace_back(Join{joint.kind,
                                          first - area.corner(),
                                          second - area.corner(),
                                          joint.settings,
                                          joint.length,
                                          {std::clamp(axis.x, -1.0F, 1.0F), std::clamp(axis.y, -1.0F, 1.0F)}});
        if (joint.settings.limits)
            join.progress =
                std::clamp(world.progress_of(joint), (*joint.settings.limits)[0], (*joint.settings.limits)[1]);
        if (joint.wire && area.contains(world.cell_of(*joint.wire)))
            join.wire = world.cell_of(*joint.wire) - area.corner();
    }
}

}  // namespace

Clip Clip::turned_clockwise() const {
    const Point size = atoms.size();
    return moved(*this, {size.y, size.x}, [&](Point cell) { return Point{size.y - 1 - cell.y, cell.x}; });
}

Clip Clip::mirrored() const {
    Clip result =
        moved(*this, atoms.size(), [&](Point cell) { return Point{atoms.size().x - 1 - cell.x, cell.y}; });
    for (Join& joint : result.joints) {
        if (!is_hinge(joint.kind)) continue;
        joint.settings.speed = -joint.settings.speed;
        joint.progress = -joint.progress;
        if (auto& limits = joint.settings.limits) limits = {-(*limits)[1], -(*limits)[0]};
    }
    for (BodyOptions& body : result.bodies) body.spin = -body.spin;
    return result;
}

Clip copy_from(const World& world, Rect area) {
    Clip clip{world.materials, Raster<Atom>(area.size()), Raster<std::uint16_t>(area.size())};
    area.for_each([&](Point cell) { clip.atoms[cell - area.corner()] = world.grid.get(cell); });
    for (const PlacedAtom& door : world.open_doors)
        if (area.contains(door.cell) && !world.grid.is_owned(door.cell))
            clip.atoms[door.cell - area.corner()] = door.atom;

    std::map<int, Point> any_cell_of;

    for (const Body& body : world.bodies) {
        if (body.footprint.clipped_to(area).empty()) continue;
        clip.bodies.push_back({body.motion.velocity, body.motion.spin, body.is_player, body.is_frozen});
        const auto number = static_cast<std::uint16_t>(clip.bodies.size());
        body.slots.bounds().for_each([&](Point local) {
            if (!is_one_of(body.slots[local], {Slot::InGrid, Slot::Open}) || !area.contains(body.cells[local]))
                return;
            clip.atoms[body.cells[local] - area.corner()] = world.atom_of(body, local);
            clip.owners[body.cells[local] - area.corner()] = number;
            any_cell_of[body.id] = body.cells[local];
        });
    }

    copy_joints(world, area, any_cell_of, clip);
    return clip;
}

}  // namespace scree
