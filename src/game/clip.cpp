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
    }
    return result;
}

}  // namespace

Clip Clip::turned_clockwise() const {
    const Point size = atoms.size();
    return moved(*this, {size.y, size.x}, [&](Point cell) { return Point{size.y - 1 - cell.y, cell.x}; });
}

Clip Clip::mirrored() const {
    Clip result =
        moved(*this, atoms.size(), [&](Point cell) { return Point{atoms.size().x - 1 - cell.x, cell.y}; });
    for (Join& joint : result.joints) joint.speed = -joint.speed;
    for (BodyOptions& body : result.bodies) body.spin = -body.spin;
    return result;
}

Clip copy_from(const World& world, Rect area) {
    Clip clip{world.materials, Raster<Atom>(area.size()), Raster<std::uint16_t>(area.size())};
    area.for_each([&](Point cell) { clip.atoms[cell - area.corner()] = world.grid.get(cell); });

    std::map<int, Point> any_cell_of;

    for (const Body& body : world.bodies) {
        if (body.footprint.clipped_to(area).empty()) continue;
        clip.bodies.push_back({body.motion.velocity, body.motion.spin, body.is_player});
        const auto number = static_cast<std::uint16_t>(clip.bodies.size());
        body.slots.bounds().for_each([&](Point local) {
            if (body.slots[local] != Slot::InGrid || !area.contains(body.cells[local])) return;
            clip.owners[body.cells[local] - area.corner()] = number;
            any_cell_of[body.id] = body.cells[local];
        });
    }

    const auto cell_of = [&](const Anchor& anchor) {
        const Body* body = world.find_body(anchor.body);
        return body != nullptr ? body->placement.to_world(anchor.cell) : anchor.cell;
    };
    for (const Joint& joint : world.joints) {
        // A pin needs only to find its second body, which may be hidden at the cell that it held.
        const auto other = any_cell_of.find(joint.second.body);
        const Point first = cell_of(joint.first);
        const Point second =
            joint.kind != JointKind::Rope && other != any_cell_of.end() ? other->second : cell_of(joint.second);
        if (area.contains(first) && area.contains(second))
            clip.joints.push_back(
                {joint.kind, first - area.corner(), second - area.corner(), joint.speed, joint.length});
    }
    return clip;
}

}  // namespace scree
