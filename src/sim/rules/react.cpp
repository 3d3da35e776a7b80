#include "sim/rules/rules.hpp"

namespace scree {
namespace {

bool conditions_hold(const View& view, const Reaction& reaction) {
    if (reaction.hotter_than && view.get().heat <= *reaction.hotter_than) return false;
    return !reaction.resting_on.named() || reaction.resting_on.matches(view.id(below));
}

/// A product keeps the atom's temperature, unless the reaction or the product has one of its own.
void convert(View& view, Point offset, const std::optional<Products>& products, std::optional<Heat> heat) {
    Atom atom = view.get(offset);
    if (view.materials[atom.material].indestructible) return;
    const MaterialId product = products ? products->pick(view.dice) : atom.material;
    if (product != atom.material) {
        const Heat own_heat = view.materials[product].heat;
        view.create(offset, product, heat.value_or(own_heat != 0 ? own_heat : atom.heat));
    } else if (heat && product != empty_id) {
        atom.heat = *heat;
        view.set(offset, atom);
    }
}

void emit_beside(View& view, const Reaction& reaction) {
    for (const Point neighbor : four_neighbors)
        if (view.is_empty(neighbor))
            return view.create(neighbor, reaction.emits.pick(view.dice), reaction.heat);
}

}  // namespace

Turn react(View& view, Charge charge) {
    const bool charged = charge == Charge::Charged;
    const MaterialId self = view.id();
    const int first = view.dice.pick(4);
    for (int turn = 0; turn < 4; ++turn) {
        const Point neighbor = four_neighbors[(first + turn) % 4];
        const Reaction* reaction = view.materials.reaction(self, view.id(neighbor));
        if (reaction == nullptr || reaction->charged != charged || !conditions_hold(view, *reaction)) continue;
        if (!view.succeeds(reaction->chance)) continue;
        convert(view, here, reaction->into[0], reaction->heat);
        convert(view, neighbor, reaction->into[1], reaction->heat);
        if (!reaction->emits.shares.empty()) emit_beside(view, *reaction);
        return view.id() == self ? Turn::GoesOn : Turn::Over;
    }
    return Turn::GoesOn;
}

void expire(View& view) {
    const Material& material = view.material();
    if (view.mode(here) != Mode::Burning) return view.create(here, material.decays_into.pick(view.dice));
    const MaterialId remains = material.burning.into.pick(view.dice);
    view.create(here, remains,
                std::max(view.materials[remains].heat, static_cast<Heat>(material.burning.heat / 2)));
}

}  // namespace scree
