#include "sim/rules/rules.hpp"

namespace scree {
namespace {

Turn behave(View& view, Behavior behavior) {
    switch (behavior) {
        case Behavior::Flyer: fly(view); break;
        case Behavior::Walker: walk(view); break;
        case Behavior::Swimmer: swim(view); break;
        case Behavior::Grower: grow(view); break;
        case Behavior::Cloner: clone(view); break;
        case Behavior::Fan: blow(view); break;
        default: return Turn::GoesOn;
    }
    return Turn::Over;
}

Turn follow_mode(View& view, const Material& material) {
    const Mode mode = view.mode(here);
    if (mode == Mode::Burning) return burn(view);
    if (mode == Mode::Recovering && !material.conducts) return dry_out(view);
    if (mode != Mode::Plain || material.lamp) return carry_charge(view);
    return material.lifetime > 0 ? age(view) : Turn::GoesOn;
}

}  // namespace

Turn act(View& view) {
    const Material& material = view.material();
    if (material.ignites) ignite_neighbors(view, flame_tries);
    if (material.powers) charge_neighbors(view);
    if (view.materials.starts_reactions(view.id()) && react(view) == Turn::Over) return Turn::Over;
    if (follow_mode(view, material) == Turn::Over) return Turn::Over;
    return behave(view, material.behavior);
}

void move_sideways(View& view) {
    const Atom atom = view.get();
    if (view.bands.is_gas(atom.material))
        drift(view, atom);
    else if (atom.fall < 0)
        splash(view, atom);
    else if (view.bands.is_liquid(atom.material))
        flow(view, atom);
    else
        slide(view, atom);
}

}  // namespace scree
