#include "bodies/stamping.hpp"

#include "scree/geometry/shapes.hpp"

namespace scree {
namespace {

void lose(Body& body, Point local) {
    body.slots[local] = Slot::Outside;
    body.damaged = true;
    --body.atom_count;
}

Rect footprint_of(const Body& body) {
    const Point last = body.slots.size() - Point{1, 1};
    const Placement& placement = body.placement;
    const std::array corners{placement.to_world({0, 0}), placement.to_world({last.x, 0}),
                             placement.to_world({0, last.y}), placement.to_world(last)};
    // The shears round, which can put an atom a little beyond the corners.
    return box_around(corners).grown(placement.shear_y == 0 ? 0 : 1);
}

}  // namespace

std::vector<Point> lift(World& world, Body& body) {
    std::vector<Point> left;
    left.reserve(body.atom_count);
    body.slots.bounds().for_each([&](Point local) {
        if (body.slots[local] != Slot::Stamped) return;
        const Point cell = body.placement.to_world(local);
        const Atom atom = world.grid.get(cell);
        world.grid.set_owned(cell, false);
        if (!world.materials->bands().solids.contains(atom.material)) return lose(body, local);
        body.slots[local] = Slot::Hidden;
        body.atoms[local] = atom;
        ++body.hidden_count;
        world.grid.set(cell, {});
        left.push_back(cell);
    });
    return left;
}

std::vector<Displaced> stamp_hidden(World& world, Body& body, Ground& ground) {
    Grid& grid = world.grid;
    const Bands& bands = world.materials->bands();
    std::vector<Displaced> displaced;
    body.footprint = footprint_of(body);
    body.slots.bounds().for_each([&](Point local) {
        if (body.slots[local] != Slot::Hidden) return;
        const Point cell = body.placement.to_world(local);
        if (!grid.bounds().contains(cell) || grid.is_owned(cell)) return;
        if (const MaterialId id = grid.material(cell); id != empty_id) {
            if (bands.solids.contains(id)) return;
            // Colliders cut corners. Pushing out the grains under one would let a body dig itself in.
            const Footing footing = bands.is_liquid(id) ? Footing::None : ground.footing(cell);
            if (footing == Footing::Grounded) return;
            displaced.push_back({cell, grid.get(cell), footing == Footing::SemiGrounded});
        }
        grid.set(cell, body.atoms[local]);
        grid.set_owned(cell, true);
        body.slots[local] = Slot::Stamped;
        --body.hidden_count;
    });
    return displaced;
}

void note_losses(World& world, Body& body) {
    body.slots.bounds().for_each([&](Point local) {
        if (body.slots[local] != Slot::Stamped) return;
        const Point cell = body.placement.to_world(local);
        const MaterialId id = world.grid.material(cell);
        if (world.materials->bands().solids.contains(id)) {
            // Another material has another weight.
            if (id != body.atoms[local].material) body.damaged = true;
            return;
        }
        world.grid.set_owned(cell, false);
        lose(body, local);
    });
}

}  // namespace scree
