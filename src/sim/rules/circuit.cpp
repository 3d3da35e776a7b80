// A spark is a wave of modes in a conductor: charged for a tick, then recovering, so it cannot turn back.

#include "sim/rules/rules.hpp"
#include "sim/tuning.hpp"

namespace scree {
namespace {

using namespace tuning::circuits;

bool takes_charge(const Material& material, const Atom& atom) {
    if (atom.mode() != Mode::Plain) return false;
    if (material.behavior == Behavior::Switch) return atom.extras.switched_on != 0;
    return !material.conducts_above || atom.heat > *material.conducts_above;
}

}  // namespace

void charge_neighbors(View& view) {
    for (const Point neighbor : eight_neighbors) {
        const Material& material = view.material(neighbor);
        if (!material.conducts || !view.touches(neighbor)) continue;
        Atom atom = view.get(neighbor);
        // It may come to conduct by warming up, which wakes nothing.
        if (material.conducts_above) view.stay_awake();
        if (!takes_charge(material, atom)) continue;
        atom.enter(Mode::Charged);
        atom.heat = static_cast<Heat>(
            std::min<int>(atom.heat + material.spark_heating * heat_per_degree, to_heat(hottest_celsius)));
        view.set(neighbor, atom);
    }
}

Turn carry_charge(View& view) {
    if (view.mode(here) == Mode::Charged) {
        charge_neighbors(view);
        ignite_neighbors(view, tuning::fire::flame_tries);
        if (react(view, Charge::Charged) == Turn::Over) return Turn::Over;
    }
    Atom atom = view.get();
    if (atom.mode() == Mode::Charged)
        atom.enter(Mode::Recovering, recovery_ticks);
    else if (atom.stage() > 0)
        atom.enter(atom.mode(), atom.stage() - 1);
    else if (atom.mode() == Mode::Recovering)
        atom.enter(Mode::Plain, view.material().lamp ? afterglow_ticks : 0);
    else
        return Turn::GoesOn;
    view.set(here, atom);
    return Turn::GoesOn;
}

}  // namespace scree
