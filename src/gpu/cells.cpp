#include "scree/gpu/tables.hpp"

namespace scree::gpu {

namespace {

layout::Words words;

}  // namespace

bool stands_still(const Material& material) {
    return material.is_circuitry() || (material.acts_by_itself() && material.behavior != Behavior::Cloner);
}

Cell packed(const Atom& atom, const Material& material, bool is_in_body) {
    if (atom.material == empty_id) return {};
    const Extras& extras = atom.extras;
    const bool is_held =
        (is_in_body && material.is_solid()) || atom.state == idle_state || stands_still(material);
    const bool is_cloner = material.behavior == Behavior::Cloner;
    const Cell cell(
        words.with_heat(words.with_state(is_held ? boundary_id : atom.material, atom.state), atom.heat),
        is_held     ? atom.material
        : is_cloner ? extras.sample
                    : extras.melted_from);
    if (atom.is_coated() || material.keeps_color)
        return {cell.x | words.tinted_bit, cell.y | as_number(extras.tint) << 8};
    return {cell.x, words.with_heat(cell.y | shown_shade(atom, material) << 8, extras.sample_heat)};
}

Atom unpacked(Cell cell, const Atom& old, const MaterialTable& materials) {
    const auto byte = [](std::uint32_t bits) { return static_cast<std::uint8_t>(bits); };
    const bool is_held = words.material_of(cell.x) == boundary_id;
    const MaterialId id = byte(is_held ? cell.y : cell.x);
    const Material& material = materials[id];
    if (id == empty_id) return {};

    Atom atom = id == old.material && material.is_solid()
                    ? old
                    : Atom{.material = id,
                           .shade = byte(words.shade_of(cell)),
                           .fall = material.is_gas() ? longest_wander : fall::resting};
    atom.state = byte(words.state_of(cell.x));
    atom.heat = materials.noticeable(id, static_cast<Heat>(words.heat_of(cell.x)));
    if (!is_held)
        (material.behavior == Behavior::Cloner ? atom.extras.sample : atom.extras.melted_from) = byte(cell.y);
    if (words.is_tinted(cell.x)) {
        atom.extras.tint = {byte(cell.y >> 24), byte(cell.y >> 16), byte(cell.y >> 8)};
        if (!material.keeps_color && !atom.is_coated()) atom.extras.coat = Coat::Paint;
        return atom;
    }
    atom.paint({});
    if (material.keeps_color) atom.extras.tint = material.colors[atom.shade % 2];
    atom.extras.sample_heat = static_cast<Heat>(words.heat_of(cell.y));
    return atom;
}

}  // namespace scree::gpu
