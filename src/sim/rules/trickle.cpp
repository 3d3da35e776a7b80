// The local part of a liquid's motion: films, drips and stray drops. Whole pools move in sim/liquid.

#include "sim/rules/rules.hpp"
#include "sim/schedule/wake.hpp"
#include "sim/tuning.hpp"

namespace scree {
namespace {

bool is_lighter_liquid(const View& view, MaterialId drop, Point offset) {
    const MaterialId other = view.id(offset);
    return other < drop && view.bands.is_liquid(other);
}

/// Returns the offset to which the drop can run downhill on one side, or `here` if there is none.
Point way_down(const View& view, MaterialId drop, int side, bool in_film) {
    if (is_lighter_liquid(view, drop, {side, 1}) && is_lighter_liquid(view, drop, {side, 0})) return {side, 1};
    for (int distance = 1; in_film && distance <= wake_radius; ++distance) {
        const int x = side * distance;
        if (!view.is_airy({x, 0})) break;
        if (view.is_airy({x, 1})) return {x, 1};
    }
    return here;
}

/// Moves a drop along the ground while it has momentum. The size of its `heading` counts the moves that are
/// left.
void skate(View& view, Atom drop, int side) {
    if (drop.heading == 0) return;
    if (!view.succeeds(view.material().spread)) return;

    int distance = 0;
    while (distance < tuning::liquid::skating_speed && view.is_airy({side * (distance + 1), 0})) ++distance;
    const int momentum = distance == 0 ? 0 : std::abs(drop.heading) - 1;
    drop.heading = static_cast<std::int8_t>(side * momentum);
    view.move({side * distance, 0}, drop);
}

}  // namespace

/// By the Shields criterion, the speed that lifts a grain is proportional to the square root of the grain's
/// submerged weight.
void scour(View& view) {
    using namespace tuning::powder;
    if (!view.bands.is_liquid(view.id(above))) return;
    const Atom drop = view.get();
    const float excess = view.material(below).mass() / view.material().mass() - 1;
    const float speed = std::abs(drop.extras.current.velocity().x);
    const float least = scouring_speed * std::sqrt(std::max(excess, 0.0F));
    if (excess <= 0 || speed <= least ||
        !view.random.sample(
            Chance(scouring_rate * (speed - least) * view.material(below).spread.probability())))
        return;
    Atom grain = view.get(below);
    if (grain.fall != fall::resting || grain.heading == held_by_magnet) return;
    grain.fall = fall::sinking;
    view.set(below, drop);
    view.set(here, grain);
}

void seep(View& view) {
    for (const int side : {-1, 1}) {
        // The current strands swimmers on the near side, and the liquid goes round them.
        Point inlet{-side, 0};
        while (std::abs(inlet.x) <= tuning::liquid::thickest_seepage &&
               view.bands.swimmers.contains(view.id(inlet)))
            inlet.x -= side;
        // What has seeped runs down the far side as a film, which must not shut the way.
        Point outlet{side, 0};
        while (std::abs(outlet.x) <= tuning::liquid::thickest_seepage && view.bands.is_liquid(view.id(outlet)))
            outlet.x += side;
        if (!view.bands.is_liquid(view.id(inlet)) || view.is_falling(inlet) || !view.is_airy(outlet)) continue;
        // Liquid passes only if there is more above it to push, or the top row would go back and forth for
        // ever.
        const MaterialId over = view.id(inlet + above);
        if (!view.bands.is_liquid(over) && !view.bands.swimmers.contains(over)) return;
        if (!view.succeeds(view.material(inlet).spread)) return;
        const Atom drop = view.get(inlet);
        view.set(inlet, view.get(outlet));
        return view.set(outlet, drop);
    }
}

void trickle(View& view) {
    Atom drop = view.get();
    if (view.is_airy(below) || view.is_falling(below)) return;
    const bool on_top = view.id(above) != drop.material || view.is_falling(above);
    const int first_side = drop.heading != 0 ? sign(drop.heading) : view.random.side();
    for (const int side : {first_side, -first_side}) {
        const Point way = way_down(view, drop.material, side, on_top && view.id(below) != drop.material);
        if (way == here) continue;
        constexpr int downhill_momentum = 3;
        drop.heading = static_cast<std::int8_t>(view.is_airy(way) ? side * downhill_momentum : 0);
        if (view.succeeds(view.material().spread)) view.move(way, drop);
        return;
    }
    if (on_top) skate(view, drop, first_side);
}

}  // namespace scree
