#include "game/drawing.hpp"

#include <cstring>

#include "scree/base/flood_fill.hpp"
#include "scree/game/challenge_rules.hpp"
#include "scree/world/cloning.hpp"
#include "scree/world/materials/pattern.hpp"

namespace scree {

namespace {

/// Lets the cloners beside `cell` sample an atom that was just drawn there. An atom that is drawn under a
/// cloner would otherwise fall away before the cloner's turn.
void teach_cloners(World& world, Point cell, const Atom& painted) {
    for (const Point offset : four_neighbors) {
        if ((*world.materials)[world.grid.material(cell + offset)].behavior != Behavior::Cloner) continue;
        Atom cloner = world.grid.get(cell + offset);
        if (take_sample(cloner, painted, *world.materials)) world.grid.set(cell + offset, cloner);
    }
}

/// Removes the open doors within a shape, if the draw erases or puts a solid in their place.
void remove_open_doors(World& world, const Draw& draw, const Material& material, const Shape& shape) {
    const bool takes_place = material.behavior == Behavior::Empty || material.is_solid();
    if (world.open_doors.empty() || draw.body || draw.over != Over::Everything || !takes_place) return;
    std::vector<bool> is_hit(world.open_doors.size());
    for_each_cell(shape, world.grid.bounds(), [&](Point cell) {
        const PlacedAtom* door = find_door(world.open_doors, cell);
        if (door == nullptr) return;
        is_hit[door - world.open_doors.data()] = true;
        world.grid.mark_dirty(cell);
    });
    std::size_t index = 0;
    std::erase_if(world.open_doors, [&](const PlacedAtom& /*door*/) -> bool { return is_hit[index++]; });
}

/// Returns whether the challenge lets a draw put an atom in a cell. The player's figure costs no material.
bool is_admitted(World& world, const Draw& draw, Point cell, MaterialId id) {
    return draw.body && draw.body->is_player ? !world.challenge.is_locked(cell) : admit_cell(world, cell, id);
}

/// Gives a new atom its material's pattern, and a picture's color or the draw's paint.
void set_appearance(Atom& atom, const Draw& draw, const Material& material, const Shape& shape, Point cell) {
    if (atom.material != empty_id) atom.shade = patterned_shade(material.pattern, cell, atom.shade);
    if (const auto* stencil = std::get_if<Stencil>(&shape);
        material.keeps_color && stencil != nullptr && stencil->colors)
        atom.extras.tint = stencil->colors->at(cell - stencil->corner);
    if (draw.color && atom.material != empty_id) atom.paint(draw.color);
}

/// Extends a bounding box, which may not exist yet, to include `area`.
void include(std::optional<Rect>& box, Rect area) {
    box = box ? box->joined(area) : area;
}

/// Notes what a draw does to the terrain at a cell. It either adds to `terrain`, or erases what was there.
void note_replacement(World& world, Point cell, bool is_terrain, std::optional<Rect>& terrain) {
    if (is_terrain)
        include(terrain, Rect::sized(cell, {1, 1}));
    else
        note_erasure(world, cell);
}

/// Returns the materials that a draw of `material` may replace.
MaterialSet replaceable(const Draw& draw, MaterialId material, const MaterialTable& materials) {
    const Bands& bands = materials.bands();
    const std::optional<MaterialId> only = materials.find(draw.replaces);
    const auto gives_way = [&](MaterialId old) {
        switch (draw.over) {
            case Over::Everything: return true;
            case Over::Fluids: return (bands.is_airy(old) || bands.is_liquid(old)) && old != material;
            case Over::OneMaterial: return old == only;
            case Over::AllButCircuitry: return old < bands.first_circuitry;
        }
        return false;
    };
    MaterialSet set;
    for (MaterialId old = material == empty_id ? 1 : 0; old != boundary_id; ++old)
        if (gives_way(old)) set.insert(old);
    return set;
}

/// Returns what an atom at `cell` becomes under a `Convert`.
Atom converted(Atom atom, const Convert& change, const MaterialTable& materials, Point cell,
               const Random& random) {
    if (const MaterialId id = change.material ? materials.id_of(*change.material) : atom.material;
        id != atom.material) {
        Random cell_random = random.at(cell, Purpose::Paint);
        atom = materials.make(id, cell_random);
        if (id != empty_id) atom.shade = patterned_shade(materials[id].pattern, cell, atom.shade);
    }
    if (change.temperature && atom.material != empty_id)
        atom.heat = materials.noticeable(atom.material, to_heat(*change.temperature));
    return atom;
}

/// Fills `count` cells of a row, within one chunk. It writes a plane at a time, since a flood fill may cover
/// millions of cells.
void fill_row(Grid& grid, Point start, int count, const Atom& atom, const Material& material, Random& random) {
    Chunk& chunk = grid.claim_chunk(chunk_of(start));
    const Point local = within_chunk(start);
    const AtomBytes bytes = bytes_of(atom);
    for (int plane = 0; plane < plane_count; ++plane)
        if (chunk.cells.has(plane) || bytes[plane] != 0)
            std::memset(chunk.cells.row_to_write(plane, local.y) + local.x, bytes[plane], count);

    std::uint8_t* shades = chunk.cells.row_to_write(shade_plane, local.y) + local.x;
    std::uint64_t bits = 0;
    for (int x = 0; atom.material != empty_id && x < count; ++x, bits >>= 8) {
        if (x % 8 == 0) bits = random.bits();
        shades[x] = bits & brightest_shade;
        if (material.pattern != Pattern::Grain)
            shades[x] = patterned_shade(material.pattern, start + Point{x, 0}, shades[x]);
    }
    chunk.dirty[local.y] |= bit_range(local.x, local.x + count - 1);
    ++chunk.edits;
    grid.note_dirty(chunk);
}

/// Searches a row to the right, from `cell` up to the column `end`. Returns the first column whose material is
/// `id` if `holds` is true, or is not `id` if `holds` is false. Returns `end` if there is none.
int next_in_row(const Grid& grid, Point cell, int end, MaterialId id, bool holds) {
    while (cell.x < end) {
        const std::uint8_t* row = grid.chunk(chunk_of(cell)).cells.row(material_plane, within_chunk(cell).y);
        for (const int stop = std::min(end, (cell.x | last_in_chunk) + 1); cell.x < stop; ++cell.x)
            if ((row[cell.x & last_in_chunk] == id) == holds) return cell.x;
    }
    return end;
}

}  // namespace

/// The list is capped, and further areas are merged into its last box. That is precise enough for a burst of
/// strokes, or for a scene's thousands of draws.
void note_redrawn(World& world, Rect area) {
    constexpr std::size_t most_boxes = 16;
    std::vector<Rect>& boxes = world.air.redrawn;
    area = area.clipped_to(world.grid.bounds());
    if (area.empty()) return;
    if (boxes.size() < most_boxes)
        boxes.push_back(area);
    else
        boxes.back() = boxes.back().joined(area);
}

void note_erasure(World& world, Point cell) {
    if (world.structures.mode == StructureMode::Strict && world.is_terrain(cell)) world.cuts.push_back(cell);
}

std::string paint(const Draw& draw, Author author, World& world, Bodies& bodies, Random random, bool is_bound) {
    const MaterialTable& materials = *world.materials;
    const Chance fill(draw.fill);

    const std::optional<Heat> heat =
        draw.temperature ? std::optional(to_heat(*draw.temperature)) : std::nullopt;
    std::vector<PlacedAtom> rigid;
    std::optional<Rect> drawn;
    std::optional<Rect> terrain;
    for (const Patch& patch : draw.patches) {
        const MaterialId id = materials.id_of(patch.material);
        const Material& material = materials[id];
        const MaterialSet over = replaceable(draw, id, materials);
        const bool is_terrain = !draw.body && material.is_solid();

        if (!is_bound) remove_open_doors(world, draw, material, patch.shape);
        for_each_cell(patch.shape, world.grid.bounds(), [&](Point cell) {
            Random cell_random = random.at(cell, Purpose::Paint);
            if (!over.contains(world.grid.material(cell)) || !cell_random.sample(fill) ||
                (is_bound && !is_admitted(world, draw, cell, id)))
                return;
            include(drawn, Rect::sized(cell, {1, 1}));
            Atom atom = materials.make(id, cell_random, heat);
            set_appearance(atom, draw, material, patch.shape, cell);
            note_replacement(world, cell, is_terrain, terrain);
            if (material.is_solid() && !is_terrain) return rigid.push_back({cell, atom});
            world.grid.set(cell, atom);
            if (material.is_movable()) teach_cloners(world, cell, atom);
        });
    }
    if (drawn) note_redrawn(world, *drawn);
    if (terrain) world.structures.forget_losses(*terrain);
    // If a challenge refused every cell, no body is attempted, since the challenge gives the player its own
    // reason.
    if (!draw.body || (!drawn && is_bound)) return "";
    // A budget has already refunded the atoms that were drawn over, so those cannot stay.
    BodyOptions options = *draw.body;
    options.author = author;
    options.overlaps = options.overlaps && !is_bound;
    return bodies.add(rigid, options);
}

void convert(const Convert& change, World& world, Bodies& bodies, Random random) {
    const MaterialTable& materials = *world.materials;
    const Rect area = change.area.clipped_to(world.grid.bounds());
    if (area.empty()) return;
    const bool keeps_solids = !change.material || materials[materials.id_of(*change.material)].is_solid();
    bool has_changed = false;
    area.for_each([&](Point cell) {
        const Atom before = world.grid.get(cell);
        if (before.material == empty_id) return;
        const Atom after = converted(before, change, materials, cell, random);
        if (after == before) return;
        if (!keeps_solids) note_erasure(world, cell);
        world.grid.set(cell, after);
        has_changed = true;
    });
    if (has_changed && change.material) note_redrawn(world, area);
    if (has_changed && change.material && keeps_solids) world.structures.forget_losses(area);
    if (!keeps_solids) return bodies.cut_away(area);

    for (Body& body : world.bodies) {
        if (body.hidden_count == 0 || !body.footprint.overlaps(area)) continue;
        body.slots.bounds().for_each([&](Point local) {
            if (body.slots[local] != Slot::Hidden || !area.contains(body.cells[local])) return;
            const Atom after = converted(body.atoms[local], change, materials, body.cells[local], random);
            body.damaged = body.damaged || after.material != body.atoms[local].material;
            body.atoms[local] = after;
        });
    }
    bodies.note_drawing(area);
}

void flood(const Fill& fill, World& world, Random random) {
    Grid& grid = world.grid;
    if (!grid.bounds().contains(fill.cell)) return;
    const MaterialId old = grid.material(fill.cell);
    Atom atom = world.materials->make(world.materials->id_of(fill.material), random);
    if (fill.color && atom.material != empty_id) atom.paint(fill.color);
    const Material& material = (*world.materials)[atom.material];

    std::optional<Rect> drawn;
    if (old == atom.material) return;
    const auto find = [&](Point cell, int end, bool holds) { return next_in_row(grid, cell, end, old, holds); };
    scanline_fill(fill.cell, grid.bounds(), find, [&](Point first, int end) {
        if (!material.is_solid() && world.materials->bands().solids.contains(old))
            for (Point cell = first; cell.x < end; ++cell.x) note_erasure(world, cell);
        include(drawn, {first.x, first.y, end, first.y + 1});
        for (int x = first.x; x < end; x = (x | last_in_chunk) + 1)
            fill_row(grid, {x, first.y}, std::min(end, (x | last_in_chunk) + 1) - x, atom, material, random);
    });
    if (drawn) note_redrawn(world, *drawn);
    if (drawn && material.is_solid()) world.structures.forget_losses(*drawn);
}

}  // namespace scree
