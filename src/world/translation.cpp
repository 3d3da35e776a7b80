#include "scree/world/translation.hpp"

namespace scree {

bool remembers_material(const Material& material) {
    return material.behavior == Behavior::Cloner || (material.when_cold && material.when_cold->remembers);
}

Translation::Translation(const MaterialTable& from, const MaterialTable& to) : from_(from), to_(to) {
    for (const MaterialId id : from.listed()) ids_[id] = to.find(from[id].name).value_or(empty_id);
}

Atom Translation::operator()(Atom atom) const {
    if (atom.material == empty_id || atom.material == boundary_id) return atom;
    const Material& before = from_[atom.material];
    atom.material = ids_[atom.material];
    const Material& after = to_[atom.material];
    if (remembers_material(before) || remembers_material(after))
        atom.memory = remembers_material(before) && remembers_material(after) ? ids_[atom.memory] : 0;
    if (before.behavior == after.behavior) return atom;
    // Motion and memory mean something else under another behavior.
    Dice unused(0);
    return to_.remake(atom, atom.material, unused, atom.heat);
}

}  // namespace scree
