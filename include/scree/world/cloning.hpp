#pragma once

// A cloner is a solid that samples the first movable material to touch it, and then makes copies of it.

#include "scree/world/materials/material_table.hpp"

namespace scree {

/// Gives a blank cloner its sample from an atom that touches it. That atom is either movable, or another cloner
/// with a sample. Returns whether the cloner took a sample.
inline bool take_sample(Atom& cloner, const Atom& touching, const MaterialTable& materials) {
    const Material& material = materials[touching.material];
    const Extras& source = touching.extras;
    const MaterialId sample = material.is_movable() ? touching.material : source.sample;
    if (cloner.extras.sample != empty_id || sample == empty_id) return false;

    cloner.extras.sample = sample;
    cloner.extras.sample_heat = material.is_movable() ? touching.heat : source.sample_heat;
    cloner.extras.melted_from = source.melted_from;
    if (materials[sample].keeps_color) cloner.extras.tint = source.tint;
    if (touching.is_painted()) cloner.paint(source.tint);
    return true;
}

inline Atom copy_of_sample(const Atom& cloner, const MaterialTable& materials, Random& random) {
    const Extras& learned = cloner.extras;
    Atom copy = materials.make(learned.sample, random, learned.sample_heat);
    if (materials[learned.sample].remembers_melting()) copy.extras.melted_from = learned.melted_from;
    if (materials[learned.sample].keeps_color) copy.extras.tint = learned.tint;
    if (cloner.is_painted()) copy.paint(learned.tint);
    return copy;
}

}  // namespace scree
