#include "sim/scripts/script_view.hpp"

#include "scree/world/materials/pattern.hpp"

namespace scree {

bool ScriptView::set(Point cell, MaterialId material, std::uint16_t state) {
    if (!world.grid.bounds().contains(cell) || materials[id(cell)].indestructible) return false;
    const Atom old = get(cell);
    if (old.material == empty_id && material == empty_id) return true;

    Atom atom = materials.make(material, random);
    if (material != empty_id) {
        atom.shade = patterned_shade(materials[material].pattern, cell, atom.shade);
        atom.extras.script_state = state;
        // A trace follows an atom through a change of its material.
        atom.extras.mark = old.extras.mark;
    }
    const Rect box = Rect::sized(cell, {1, 1});
    if (world.grid.is_owned(cell))
        outbox.drawn_over_bodies = outbox.drawn_over_bodies.value_or(box).joined(box);
    else if (world.structures.mode == StructureMode::Strict && world.matter.is_terrain(cell) &&
             !materials.bands().solids.contains(material))
        outbox.cuts.push_back(cell);
    set_due(cell, false);
    write(cell, atom);
    return true;
}

bool ScriptView::swap(Point cell) {
    const auto is_held = [&](Point each) {
        return materials[id(each)].indestructible || world.grid.is_owned(each);
    };
    if (is_held(at_) || is_held(cell)) return false;
    // An atom that steps over an open edge is gone.
    if (!world.grid.bounds().contains(cell)) return set(at_, empty_id, 0);

    Cells& own = chunk_at(at_).cells;
    Cells& other = chunk_at(cell).cells;
    const Point from = within_chunk(at_);
    const Point to = within_chunk(cell);
    for_each_bit(bit_range(0, core_plane_count - 1) | own.optional_planes() | other.optional_planes(),
                 [&](int plane) {
                     const std::uint8_t byte = own.at(plane, from);
                     own.set(plane, from, other.at(plane, to));
                     other.set(plane, to, byte);
                 });
    mark_dirty(at_);
    mark_dirty(cell);
    set_due(at_, set_due(cell, false));
    at_ = cell;
    return true;
}

}  // namespace scree
