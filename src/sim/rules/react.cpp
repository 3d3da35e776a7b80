#include "sim/rules/rules.hpp"
#include "sim/tuning.hpp"

namespace scree {
namespace {

bool conditions_hold(const View& view, const Reaction& reaction) {
    if (reaction.hotter_than && view.get().heat <= *reaction.hotter_than) return false;
    return !reaction.resting_on.named() || reaction.resting_on.matches(view.id(below));
}

bool would_hang(const View& view, Point offset, const Products& products) {
    return products.any_stationary && view.bands.is_aloft(view.get(offset));
}

/// Whatever is aloft is awake, so the reaction is tried again once it has landed.
bool must_land_first(const View& view, const Reaction& reaction, Point partner) {
    const auto& [first, second] = reaction.into;
    return (first && would_hang(view, here, *first)) || (second && would_hang(view, partner, *second)) ||
           would_hang(view, here, reaction.emits);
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
        atom.heat = view.materials.noticeable(product, *heat);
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
        const Chance chance =
            Chance::of_parts(reaction->chance.parts() / (charged ? tuning::circuits::ticks_per_spark : 1));
        if (must_land_first(view, *reaction, neighbor) || !view.succeeds(chance)) continue;
        convert(view, here, reaction->into[0], reaction->heat);
        convert(view, neighbor, reaction->into[1], reaction->heat);
        if (!reaction->emits.shares.empty()) emit_beside(view, *reaction);
        return view.id() == self ? Turn::GoesOn : Turn::Over;
    }
    return Turn::GoesOn;
}

void expire(View& view) {
    const Material& material = view.material();
    const bool is_burning = view.mode(here) == Mode::Burning;
    const Products& products = is_burning ? material.burning.into : material.decays_into;
    if (would_hang(view, here, products)) return;
    const MaterialId remains = products.pick(view.dice);
    if (!is_burning) return view.create(here, remains);
    if (material.expansion > 1 && !material.is_gas()) view.puff(static_cast<float>(material.expansion));
    view.create(here, remains, remains_heat(view, remains));
}

}  // namespace scree
