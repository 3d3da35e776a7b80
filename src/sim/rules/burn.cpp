#include "sim/rules/rules.hpp"

namespace scree {
namespace {

constexpr Chance flame_chance{0.5};
constexpr Chance ember_chance{0.0008};
constexpr Heat doused_heat = to_heat(90);

bool has_air(const View& view, Point cell) {
    return std::ranges::any_of(four_neighbors, [&](Point offset) { return view.is_airy(cell + offset); });
}

/// Doused fuel stays wet for `ticks`, as the recovering mode.
void put_out(View& view, Point offset, int ticks) {
    Atom fuel = view.get(offset);
    fuel.enter(Mode::Recovering, ticks);
    fuel.heat = std::min(fuel.heat, doused_heat);
    view.set(offset, fuel);
}

/// Whatever puts the fire out takes its heat.
bool is_doused(View& view, Heat heat) {
    for (const Point neighbor : four_neighbors) {
        if (!view.bands.dousers.contains(view.id(neighbor))) continue;
        Atom douser = view.get(neighbor);
        douser.heat = static_cast<Heat>(std::max<int>(douser.heat, (3 * douser.heat + heat) / 4));
        view.set(neighbor, douser);
        put_out(view, here, Atom::stage_mask);
        return true;
    }
    return false;
}

void shed_flames(View& view, const Burning& burning) {
    const Point way = view.dice.one_in(2) ? above : four_neighbors[view.dice.pick(4)];
    if (!view.is_empty(way)) return;
    if (view.dice.roll(flame_chance)) view.create(way, burning.flame.id);
    if (burning.embers.named() && view.dice.roll(ember_chance)) {
        const float sideways = view.dice.between(-1, 1);
        view.emit(way, view.materials.make(burning.embers.id, view.dice),
                  {sideways, -view.dice.between(1, 2.8F)});
    }
}

}  // namespace

void ignite_neighbors(View& view, int tries) {
    if (!view.may_touch_fuel) return;
    for (const Point neighbor : eight_neighbors) {
        const MaterialId id = view.id(neighbor);
        if (!view.bands.fuels.contains(id) || view.mode(neighbor) == Mode::Burning) continue;
        if (view.mode(neighbor) == Mode::Recovering && !view.materials[id].conducts) continue;
        const Burning& burning = view.materials[id].burning;
        // Only the surface of a liquid burns.
        if (!view.touches(neighbor) ||
            (view.bands.is_liquid(id) && burning.explosion == 0 && !has_air(view, neighbor)))
            continue;
        if (!view.succeeds(burning.flammability.times(tries))) continue;
        Atom fuel = view.get(neighbor);
        fuel.enter(Mode::Burning);
        view.set(neighbor, fuel);
    }
}

/// Fire burrows under the surface, and would burn on there if the wet did not follow it in.
Turn dry_out(View& view) {
    Atom fuel = view.get();
    const int ticks_left = fuel.stage() - 1;
    for (const Point neighbor : eight_neighbors)
        if (ticks_left > 0 && view.id(neighbor) == fuel.material && view.mode(neighbor) == Mode::Burning)
            put_out(view, neighbor, ticks_left);
    fuel.enter(ticks_left > 0 ? Mode::Recovering : Mode::Plain, std::max(ticks_left, 0));
    view.set(here, fuel);
    return Turn::GoesOn;
}

Turn burn(View& view) {
    const Burning& burning = view.material().burning;
    Atom fuel = view.get();
    if (burning.explosion > 0) {
        ignite_neighbors(view, 1);
        view.detonate(burning.explosion);
        view.create(here, burning.flame.id);
        return Turn::Over;
    }
    if (!burning.under_water && view.may_touch_douser && is_doused(view, fuel.heat)) return Turn::GoesOn;
    if (view.bands.is_liquid(fuel.material) && !has_air(view, here) && view.dice.one_in(8)) {
        fuel.enter(Mode::Plain);
        view.set(here, fuel);
        return Turn::GoesOn;
    }

    ignite_neighbors(view, 1);
    shed_flames(view, burning);
    if (advance_stage(fuel, burning.ticks, view.dice)) {
        const MaterialId remains = burning.into.pick(view.dice);
        view.create(here, remains, std::max(view.materials[remains].heat, static_cast<Heat>(burning.heat / 2)));
        return Turn::Over;
    }
    view.set_state(fuel.state, std::max(fuel.heat, burning.heat));
    return Turn::GoesOn;
}

}  // namespace scree
