#include "scree/world/materials/translation.hpp"

namespace scree {

Translation::Translation(const MaterialTable& from, const MaterialTable& to, const Renaming& renaming)
    : from_(from), to_(to) {
    for (const MaterialId id : from.listed())
        ids_[id] = to.id_of(from[id].name == renaming.from ? renaming.to : from[id].name);
}

Atom Translation::operator()(Atom atom) const {
    if (atom.material == empty_id || atom.material == boundary_id) return atom;
    const Material& before = from_[atom.material];
    const MaterialId id = ids_[atom.material];
    const Material& after = to_[id];
    const Extras extras = atom.extras;
    Random unused(0);
    const Atom fresh = to_.make(id, unused, atom.heat);
    atom.material = id;
    atom.heat = fresh.heat;
    // A change of behavior resets the motion and the extras, because each behavior gives them its own meaning.
    if (before.behavior != after.behavior) {
        atom = {.material = id,
                .shade = id == empty_id ? fresh.shade : atom.shade,
                .fall = fresh.fall,
                .heat = fresh.heat};
    } else if (after.behavior == Behavior::Cloner) {
        atom.extras.sample = ids_[extras.sample];
        atom.extras.melted_from = ids_[extras.melted_from];
        return atom;
    }
    atom.extras.melted_from = after.remembers_melting() ? ids_[extras.melted_from] : empty_id;
    atom.extras.tint = before.keeps_color && after.keeps_color ? extras.tint : fresh.extras.tint;
    if (extras.coat != Coat::None && id != empty_id) {
        atom.extras.coat = extras.coat;
        atom.extras.tint = extras.tint;
    }
    return atom;
}

}  // namespace scree
