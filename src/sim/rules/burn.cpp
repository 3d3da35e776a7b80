#include "sim/rules/rules.hpp"

namespace scree {
namespace {

constexpr Chance flame_chance{0.5};
constexpr Chance ember_chance{0.0008};
constexpr Heat doused_heat = to_heat(90);

bool has_air(const View& view, Point cell) {
    return std::ranges::any_of(four_neighbors, [&](Point offset) { return view.is_airy(cell + offset); });
}

/// Whatever puts the fire out takes its heat.
bool is_doused(View& view, Atom fuel) {
    for (const Point neighbor : four_neighbors) {
        if (!view.bands.dousers.contains(view.id(neighbor))) continue;
        Atom douser = view.get(neighbor);
        douser.heat = static_cast<Heat>(std::max<int>(douser.heat, (douser.heat + fuel.heat) / 2));
        view.set(neighbor, douser);
        fuel.enter(Mode::Plain);
        fuel.heat = std::min(fuel.heat, doused_heat);
        view.set(here, fuel);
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

void ignite_neighbors(View& view) {
    for (const Point neighbor : eight_neighbors) {
        const MaterialId id = view.id(neighbor);
        if (!view.bands.fuels.contains(id) || view.mode(neighbor) == Mode::Burning) continue;
        const Burning& burning = view.materials[id].burning;
        // Only the surface of a liquid burns.
        if (!view.touches(neighbor) ||
            (view.bands.is_liquid(id) && burning.explosion == 0 && !has_air(view, neighbor)))
            continue;
        if (!view.succeeds(burning.flammability)) continue;
        Atom fuel = view.get(neighbor);
        fuel.enter(Mode::Burning);
        view.set(neighbor, fuel);
    }
}

Turn burn(View& view) {
    const Burning& burning = view.material().burning;
    Atom fuel = view.get();
    if (burning.explosion > 0) {
        ignite_neighbors(view);
        view.detonate(burning.explosion);
        view.create(here, burning.flame.id);
        return Turn::Over;
    }
    if (!burning.under_water && is_doused(view, fuel)) return Turn::GoesOn;
    if (view.bands.is_liquid(fuel.material) && !has_air(view, here) && view.dice.one_in(8)) {
        fuel.enter(Mode::Plain);
        view.set(here, fuel);
        return Turn::GoesOn;
    }

    ignite_neighbors(view);
    shed_flames(view, burning);
    if (advance_stage(fuel, burning.ticks, view.dice)) {
        const MaterialId remains = burning.into.pick(view.dice);
        view.create(here, remains, std::max(view.materials[remains].heat, static_cast<Heat>(burning.heat / 2)));
        return Turn::Over;
    }
    fuel.heat = std::max(fuel.heat, burning.heat);
    view.set(here, fuel);
    return Turn::GoesOn;
}

}  // namespace scree
