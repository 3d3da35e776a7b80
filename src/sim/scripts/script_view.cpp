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

    const Atom own = get(at_);
    write(at_, get(cell));
    write(cell, own);
    set_due(at_, set_due(cell, false));
    at_ = cell;
    return true;
}

}  // namespace scree
