#include "bodies/grid/rasterizing.hpp"

#include "bodies/grid/soil.hpp"
#include "bodies/grid/walls.hpp"
#include "scree/geometry/shapes.hpp"

namespace scree {
namespace {

void lose(Body& body, Point local) {
    body.slots[local] = Slot::Outside;
    const Point cell = body.cells[local];
    if (body.footprint.contains(cell)) body.placed_slots[cell - body.footprint.corner()] = Slot::Outside;
    body.damaged = true;
    --body.atom_count;
}

/// Returns the atom in a cell if a body may take its place.
std::optional<Displaced> displaced_from(const Matter& matter, Ground& ground, const Blade* blade, Point cell) {
    const Bands& bands = matter.materials->bands();
    const Atom atom = matter.grid.get(cell);
    if (const Blade::Face* face =
            blade != nullptr && holds_grain(matter, cell) ? blade->face_entering(cell) : nullptr)
        return Displaced{.cell = cell, .atom = atom, .ploughed_by = face};
    if (bands.solids.contains(atom.material) && !matter.is_rubble(cell)) return std::nullopt;
    // The body's atom stays hidden under other grounded grains. Colliders cut corners, so pushing those grains
    // out would let a body dig itself in.
    const Footing footing = bands.is_liquid(atom.material) ? Footing::None : ground.footing(cell);
    if (footing == Footing::Grounded) return std::nullopt;
    return Displaced{cell, atom, footing == Footing::SemiGrounded};
}

}  // namespace

std::vector<Point> take_atoms(Matter& matter, Body& body) {
    const MaterialSet& solids = matter.materials->bands().solids;
    std::vector<Point> left;
    left.reserve(body.atom_count);
    body.slots.bounds().for_each([&](Point local) {
        if (body.slots[local] != Slot::InGrid) return;
        const Point cell = left.emplace_back(body.cells[local]);
        Chunk& chunk = matter.grid.chunk_or_stand_in(chunk_of(cell));
        if (!solids.contains(chunk.cells.material(within_chunk(cell)))) return lose(body, local);
        chunk.cells.take(within_chunk(cell), body.atoms[local]);
        body.slots[local] = Slot::Hidden;
        ++body.hidden_count;
    });
    return left;
}

void lift(Matter& matter, Body& body) {
    for (const Point cell : take_atoms(matter, body)) matter.grid.disown(cell);
}

void hide_atoms(Matter& matter, Body& body, std::span<const Point> cells) {
    note_losses(matter, body);
    body.slots.bounds().for_each([&](Point local) {
        const Point cell = body.cells[local];
        if (body.slots[local] != Slot::InGrid ||
            !std::ranges::binary_search(cells, by_column(cell), {}, by_column))
            return;
        body.atoms[local] = matter.grid.get(cell);
        body.slots[local] = Slot::Hidden;
        ++body.hidden_count;
        matter.grid.set(cell, {});
        matter.grid.disown(cell);
    });
}

std::vector<Displaced> rasterize_hidden(Matter& matter, Body& body, Ground& ground, const Blade* blade,
                                        std::size_t space) {
    Grid& grid = matter.grid;
    std::vector<Displaced> displaced;
    const bool near_wall = ground.has_terrain_in(body.footprint.grown(1));
    const Vec2 turn = direction_at(body.motion.angle);
    const Vec2 middle = body.position_of(body.central_slot);
    const auto is_rounded_across_wall = [&](Point local) {
        const Vec2 exact = body.motion.position + rotated(to_vec(local - body.placement.pivot), turn);
        return cell_at(exact) != body.cells[local] && crosses_wall(matter, exact, center_of(body.cells[local]));
    };

    body.slots.bounds().for_each([&](Point local) {
        if (body.slots[local] != Slot::Hidden) return;
        const Point cell = body.cells[local];
        if (!grid.bounds().contains(cell) || grid.is_owned(cell)) return;
        if (near_wall && (is_rounded_across_wall(local) || is_pressed_through(matter, middle, cell))) return;
        if (grid.material(cell) != empty_id) {
            const std::optional<Displaced> atom = displaced_from(matter, ground, blade, cell);
            if (!atom || displaced.size() == space) return;
            displaced.push_back(*atom);
        }
        grid.set_owned(cell, body.atoms[local]);
        body.slots[local] = Slot::InGrid;
        --body.hidden_count;
    });
    return displaced;
}

bool has_changed(const Matter& matter, const Body& body) {
    const std::span slots = body.slots.values();
    const std::span cells = body.cells.values();
    const std::span atoms = body.atoms.values();
    for (std::size_t index = 0; index < slots.size(); ++index)
        if (slots[index] == Slot::InGrid && matter.grid.material(cells[index]) != atoms[index].material)
            return true;
    return false;
}

void note_losses(Matter& matter, Body& body) {
    body.slots.bounds().for_each([&](Point local) {
        if (body.slots[local] != Slot::InGrid) return;
        const Point cell = body.cells[local];
        const MaterialId id = matter.grid.material(cell);
        if (matter.materials->bands().solids.contains(id)) {
            // A different solid has a different mass, so the body must be rebuilt.
            if (id != body.atoms[local].material) body.damaged = true;
            return;
        }
        matter.grid.disown(cell);
        lose(body, local);
    });
}

}  // namespace scree
