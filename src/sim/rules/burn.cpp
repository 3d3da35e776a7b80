#include "scree/world/materials/stains.hpp"
#include "sim/rules/rules.hpp"
#include "sim/tuning.hpp"

namespace scree {
namespace {

using namespace tuning::fire;

bool has_air(const View& view, Point cell) {
    return std::ranges::any_of(four_neighbors, [&](Point offset) { return view.is_airy(cell + offset); });
}

/// Returns burning fuel as it looks once it is out, which is the blacker the longer it has burnt.
Atom charred(const View& view, Point offset) {
    const Atom fuel = view.get(offset);
    return blackened(fuel, view.material(offset),
                     0.6F + 0.4F * static_cast<float>(fuel.stage()) / Atom::stage_mask);
}

void put_out(View& view, Point offset, int ticks) {
    view.set(offset, quenched(charred(view, offset), ticks));
}

}  // namespace

void try_to_light(View& view, Point neighbor, int tries) {
    const Material& material = view.material(neighbor);
    const Mode mode = view.mode(neighbor);
    if (mode == Mode::Burning || mode == Mode::Recovering || !view.touches(neighbor)) return;
    if (material.burns_only_at_surface() && !has_air(view, neighbor)) return;
    if (!view.succeeds(material.burning.flammability.times(tries))) return;
    Atom fuel = view.get(neighbor);
    fuel.enter(Mode::Burning);
    view.set(neighbor, fuel);
}

Atom quenched(Atom fuel, int ticks) {
    fuel.enter(Mode::Recovering, ticks);
    fuel.heat = std::min(fuel.heat, doused_heat);
    return fuel;
}

/// The atom that puts the fire out is heated by the fuel.
void douse(View& view) {
    for (const Point neighbor : four_neighbors) {
        if (!view.bands.dousers.contains(view.id(neighbor))) continue;
        Atom douser = view.get(neighbor);
        douser.heat = static_cast<Heat>(std::max<int>(douser.heat, (3 * douser.heat + view.get().heat) / 4));
        view.set(neighbor, douser);
        return put_out(view, here, Atom::stage_mask);
    }
}

void smother(View& view) {
    if (has_air(view, here)) return;
    Atom fuel = view.get();
    fuel.enter(Mode::Plain);
    view.set(here, fuel);
}

void shed_flame(View& view) {
    // The flame goes upward five times in eight, and in each other direction once.
    const Point way = four_neighbors[std::max(0, view.random.pick(8) - 4)];
    if (!view.is_empty(way)) return;
    const Burning& burning = view.material().burning;
    view.create(way, burning.flame.id);
    if (burning.embers.named() && view.random.sample(ember_chance)) {
        const Vec2 velocity{ember_drift.pick(view.random), -ember_rise.pick(view.random)};
        view.emit(way, view.materials.make(burning.embers.id, view.random), velocity);
    }
}

void leave_soot(View& view) {
    const Point way = view.random.neighbor();
    auto share = static_cast<float>(view.material().soot);
    for (int distance = 1; distance <= soot_reach; ++distance) {
        const Point offset = way * distance;
        if (view.is_airy(offset)) continue;
        // Fuel is left alone, since it is about to burn, and shows that in its own way.
        if (view.bands.fuels.contains(view.id(offset)) || !view.material(offset).takes_stains()) return;
        view.change(offset, blackened(view.get(offset), view.material(offset), share));
        share *= 0.7F;
    }
}

void ignite(View& view) {
    const int tries = view.material().ignites ? flame_tries : 1;
    for (const Point neighbor : eight_neighbors)
        if (view.bands.fuels.contains(view.id(neighbor))) try_to_light(view, neighbor, tries);
}

void kindle(View& view) {
    constexpr int tries = flame_tries * eight_neighbors.size();
    static_assert(Bands::least_for_tinder.probability() * tries <= 1, "the chance would be capped");
    const Point neighbor = view.random.neighbor();
    if (view.bands.fuels.contains(view.id(neighbor))) try_to_light(view, neighbor, tries);
}

/// Put-out fuel also quenches the burning fuel next to it. Fire burrows under a surface, and would keep burning
/// there if the wetness did not follow it in.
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

Heat remains_heat(const View& view, MaterialId remains) {
    return std::max(view.materials[remains].heat, static_cast<Heat>(view.material().burning.heat / 2));
}

void detonate(View& view) {
    const Burning& burning = view.material().burning;
    view.detonate(burning.explosion);
    const MaterialId remains = burning.into.shares.empty() ? empty_id : burning.into.pick(view.random);
    if (remains == empty_id) return view.create(here, burning.flame.id);
    shed_flame(view);
    view.create(here, remains, remains_heat(view, remains));
}

}  // namespace scree
