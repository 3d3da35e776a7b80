#include "sim/rules/rules.hpp"
#include "sim/tuning.hpp"

namespace scree {
namespace {

/// Returns how much the reaction reduces the eater's hunger, in the units of the hunger byte.
int meal_of(const Reaction& reaction) {
    return static_cast<int>(reaction.feeds * UINT8_MAX);
}

bool conditions_hold(const View& view, const Reaction& reaction, Point partner) {
    if (reaction.hotter_than && view.get().heat <= *reaction.hotter_than) return false;
    if (reaction.feeds > 0 && view.get().extras.hunger <= meal_of(reaction)) return false;
    if (reaction.bleaches && !view.get(partner).is_painted()) return false;
    return !reaction.resting_on.named() || reaction.resting_on.matches(view.id(below));
}

bool would_hang(const View& view, Point offset, const Products& products) {
    return products.any_stationary && view.bands.is_aloft(view.get(offset));
}

/// Returns whether the reaction would leave a stationary product hanging in mid-air. Falling atoms are always
/// awake, so the reaction is tried again after they land.
bool must_land_first(const View& view, const Reaction& reaction, Point partner) {
    const auto& [first, second] = reaction.into;
    return (first && would_hang(view, here, *first)) || (second && would_hang(view, partner, *second)) ||
           would_hang(view, here, reaction.emits);
}

}  // namespace

/// A product keeps the atom's temperature, unless the reaction or the product has one of its own.
Atom after_reaction(const Atom& atom, const Reaction& reaction, std::size_t side,
                    const MaterialTable& materials, Random& random) {
    if (materials[atom.material].indestructible) return atom;
    const MaterialId product = reaction.into[side] ? reaction.into[side]->pick(random) : atom.material;
    const Heat own_heat = product != atom.material ? materials[product].heat : Heat{0};
    Heat heat = reaction.heat.value_or(own_heat != 0 ? own_heat : atom.heat);
    if (reaction.heating != 0) heat = to_heat(to_celsius(heat) + reaction.heating);
    if (product != atom.material) return materials.remake(atom, product, random, heat);
    Atom same = atom;
    if (product != empty_id && heat != atom.heat) same.heat = materials.noticeable(product, heat);
    return same;
}

void carry_out(View& view, const Reaction& reaction, Point partner) {
    const Atom own = view.get();
    Atom first = after_reaction(own, reaction, 0, view.materials, view.random);
    Atom second = after_reaction(view.get(partner), reaction, 1, view.materials, view.random);
    first.extras.hunger = static_cast<std::uint8_t>(std::max(0, first.extras.hunger - meal_of(reaction)));
    for (Atom* atom : {&first, &second})
        if (reaction.stains && atom->material != empty_id && !view.materials[atom->material].indestructible)
            atom->paint(color_of(own, view.material()));
    if (reaction.bleaches && !view.materials[second.material].keeps_color) second.paint({});
    view.change(here, first);
    view.change(partner, second);
    if (!reaction.emits.shares.empty()) emit_beside(view, reaction.emits.pick(view.random), reaction.heat);
}

Turn react(View& view, Charge charge) {
    const bool charged = charge == Charge::Charged;
    const MaterialId self = view.id();
    const int first = view.random.pick(4);
    for (int turn = 0; turn < 4; ++turn) {
        const Point neighbor = four_neighbors[(first + turn) % 4];
        const Reaction* reaction = view.materials.reaction(self, view.id(neighbor));
        if (reaction == nullptr || reaction->charged != charged || !conditions_hold(view, *reaction, neighbor))
            continue;
        const Chance chance =
            Chance::of_parts(reaction->chance.parts() / (charged ? tuning::circuits::ticks_per_spark : 1));
        if (must_land_first(view, *reaction, neighbor) || !view.succeeds(chance)) continue;
        if (reaction->lit || reaction->dark)
            view.look_for_light(reaction, neighbor);
        else
            carry_out(view, *reaction, neighbor);
        return view.id() == self ? Turn::GoesOn : Turn::Over;
    }
    return Turn::GoesOn;
}

void expire(View& view) {
    const Material& material = view.material();
    const bool is_burning = view.mode(here) == Mode::Burning;
    const Products& products = is_burning ? material.burning.into : material.decays_into;
    if (would_hang(view, here, products)) return;
    if (material.soot > 0) leave_soot(view);
    const MaterialId remains = products.pick(view.random);
    if (!is_burning) return view.create(here, remains);
    if (material.expansion > 1 && !material.is_gas()) view.release_gas(static_cast<float>(material.expansion));
    view.create(here, remains, remains_heat(view, remains));
}

}  // namespace scree
