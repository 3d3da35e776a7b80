#include "sim/heat/state_change.hpp"

#include "scree/sim/access.hpp"
#include "sim/tuning.hpp"

namespace scree {
namespace {

/// Atoms have no latent-heat counter. An atom that passes its melting or boiling point is set back to that
/// point, and changes with probability (excess heat / latent heat). On average it absorbs the right amount.
Outcome pay_latent_heat(const MaterialTable& materials, Atom& atom, Heat point, const StateChange& change,
                        MaterialId product, Random& random) {
    const int excess = std::abs(atom.heat - point);
    if (random.pick(change.latent_steps + 1) >= excess) {
        atom.heat = point;
        return Outcome::Pending;
    }
    const int left_over = std::max(0, excess - change.latent_steps) * sign(atom.heat - point);
    const Atom before = atom;
    atom = materials.remake(before, product, random, static_cast<Heat>(point + left_over));
    if (before.heat > point && materials[product].remembers_melting())
        atom.extras.melted_from = before.material;
    return Outcome::Changed;
}

Outcome heat_up(const MaterialTable& materials, Atom& atom, const StateChange& change, Random& random) {
    if (materials.bands().is_aloft(atom) && change.into.any_stationary) return Outcome::Pending;
    const MaterialId product = change.into.pick(random);
    return pay_latent_heat(materials, atom, change.at, change, product, random);
}

Outcome cool(const MaterialTable& materials, Atom& atom, const StateChange& change, Random& random) {
    const MaterialId origin = atom.extras.melted_from;
    const std::optional<StateChange>& melting = materials[origin].when_hot;
    const bool remembered = change.remembers && melting;

    const Heat point = remembered ? static_cast<Heat>(melting->at - tuning::melts::undercooling) : change.at;
    if (atom.heat >= point) return Outcome::Stable;
    if (materials.bands().is_aloft(atom) &&
        (remembered ? materials[origin].is_stationary() : change.into.any_stationary))
        return Outcome::Pending;
    const MaterialId product = remembered ? origin : change.into.pick(random);
    return pay_latent_heat(materials, atom, point, change, product, random);
}

Outcome catch_fire(Atom& atom, const Burning& burning, Random& random) {
    if (atom.mode() == Mode::Recovering) return Outcome::Pending;
    if (burning.flammability.possible() && !random.sample(burning.flammability)) return Outcome::Pending;
    atom.enter(Mode::Burning);
    return Outcome::Changed;
}

}  // namespace

Outcome change_state(const MaterialTable& materials, Atom& atom, Random& random) {
    const Material& material = materials[atom.material];
    if (atom.mode() == Mode::Burning) return Outcome::Stable;
    if (const auto& change = material.when_hot; change && atom.heat > change->at)
        return heat_up(materials, atom, *change, random);
    if (material.burning.ignites_at && atom.heat > *material.burning.ignites_at)
        return catch_fire(atom, material.burning, random);
    return material.when_cold ? cool(materials, atom, *material.when_cold, random) : Outcome::Stable;
}

}  // namespace scree
