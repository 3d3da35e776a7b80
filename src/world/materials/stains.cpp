#include "scree/world/materials/stains.hpp"

namespace scree {

Atom blackened(Atom atom, const Material& material, float share) {
    constexpr Color soot{26, 23, 22};
    constexpr float thickest_soot = 0.8F;
    // Paint is the player's own work, and some rules read it.
    if (!material.takes_stains() || material.keeps_color || atom.is_painted()) return atom;
    const Color clean = color_of({.material = atom.material, .shade = atom.shade}, material);
    const Color before = color_of(atom, material);
    if (const Color after = mixed(before, mixed(clean, soot, thickest_soot), share); after != before)
        atom.stain(after);
    return atom;
}

Atom shattered(const Atom& atom, const MaterialTable& materials, Random& random) {
    const Material& material = materials[atom.material];
    if (!material.shatters_into.named()) return atom;
    Atom rubble = materials.remake(atom, material.shatters_into.id, random, atom.heat);
    // The grains differ in brightness, as their faces catch the light.
    constexpr float deepest_shade = 0.3F;
    if (rubble.material != empty_id && !rubble.is_painted())
        rubble.stain(mixed(color_of(atom, material), {}, random.between(0, deepest_shade)));
    return rubble;
}

}  // namespace scree
