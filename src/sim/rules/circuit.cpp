// The cell rules by which circuits and the atoms around them affect each other. The circuits themselves are
// evaluated in sim/signals.

#include "sim/rules/rules.hpp"
#include "sim/tuning.hpp"

namespace scree {

using namespace tuning::circuits;

void jolt_neighbors(View& view) {
    for (const Point neighbor : eight_neighbors) {
        const Material& material = view.material(neighbor);
        if (!material.conducts || !view.touches(neighbor)) continue;
        Atom atom = view.get(neighbor);
        // A thermistor may start to conduct just by warming up, which wakes no cells, so this one stays awake.
        if (material.conducts_above) view.stay_awake();
        if (!conducts_now(atom, material)) continue;
        atom.enter(Mode::Live, jolt_ticks);
        view.set(neighbor, atom);
    }
}

Turn give_sparks(View& view) {
    const Material& material = view.material();
    for (const Point neighbor : eight_neighbors) {
        const MaterialId id = view.id(neighbor);
        if (!view.bands.fuels.contains(id)) continue;
        // A fuse or an explosive is tried in every tick. If it waited for a spark, a short pulse could miss it.
        const bool is_primed = view.bands.tinder.contains(id) && !view.bands.is_gas(id);
        if (is_primed || view.succeeds(Chance(1.0 / ticks_per_spark)))
            try_to_light(view, neighbor, tuning::fire::flame_tries);
    }
    if (material.spark_heating > 0 && view.succeeds(Chance(1.0 / ticks_per_spark))) {
        Atom atom = view.get();
        atom.heat = to_heat(to_celsius(atom.heat) + material.spark_heating);
        view.set(here, atom);
    }
    return react(view, Charge::Charged);
}

}  // namespace scree
