#include "sim/rules/rules.hpp"
#include "sim/tuning.hpp"

namespace scree {
namespace {

using namespace tuning::life;

bool is_open(const View& view, Point offset) {
    return view.id(offset) < view.bands.first_flyer;
}

bool is_home(const View& view, Point offset) {
    return view.material().moves_through.matches(view.id(offset));
}

/// Whether a step is free and, if diagonal, does not cut through a thin wall.
template <class IsFree>
bool can_step(const View& view, Point step, IsFree is_free) {
    const bool diagonal = step.x != 0 && step.y != 0;
    return is_free(view, step) && (!diagonal || is_free(view, {step.x, 0}) || is_free(view, {0, step.y}));
}

/// Samples a few random cells in sight, and returns the direction to one that holds what the creature seeks.
/// Returns `here` if none does.
Point way_to_sought(View& view) {
    const Selector& sought = view.material().seeks;
    for (int sample = 0; sought.named() && sample < sight_samples; ++sample) {
        // Near cells are looked at more often, so a creature lingers at what it has found.
        const int range = 2 + view.random.pick(sight - 1);
        const int x = view.random.pick(2 * range + 1) - range;
        const Point cell{x, view.random.pick(2 * range + 1) - range};
        if (sought.matches(view.id(cell))) return {sign(cell.x), sign(cell.y)};
    }
    return here;
}

/// Returns the side that the creature faces, -1 or 1. Now and then it picks a side at random.
int facing(View& view, const Atom& creature, int steps_between_turns) {
    return creature.heading == 0 || view.random.one_in(steps_between_turns) ? view.random.side()
                                                                            : creature.heading;
}

bool has_foothold(const View& view, Point cell) {
    return std::ranges::any_of(eight_neighbors, [&](Point offset) {
        const MaterialId id = view.id(cell + offset);
        return id != view.id() && !view.bands.is_airy(id) && !view.bands.is_liquid(id);
    });
}

/// Swaps a digging creature with the grain ahead, and throws the grain out behind if there is open air there.
void dig(View& view, const Atom& digger, Point step) {
    view.move(step, digger);
    const Point spoil = here - step;
    if (view.bands.is_loose(view.id(spoil)) && view.is_airy(spoil + above))
        view.fling(spoil, {static_cast<float>(-digger.heading) * spoil_drift.pick(view.random), -spoil_rise});
}

/// Advances the stage counter of a swimmer that is out of its liquid, so that the counter runs out after
/// `ticks` on average. Returns whether it has run out.
bool weaken(Atom& swimmer, int ticks, Random& random) {
    constexpr int stages = Atom::stage_mask + 1;
    const int stage = swimmer.stage() + (stages + random.pick(ticks)) / ticks;
    if (stage < stages) swimmer.enter(swimmer.mode(), stage);
    return stage >= stages;
}

}  // namespace

Turn hunger(View& view) {
    Atom atom = view.get();
    if (atom.extras.hunger == UINT8_MAX) {
        expire(view);
        return Turn::Over;
    }
    ++atom.extras.hunger;
    view.set(here, atom);
    return Turn::GoesOn;
}

void fly(View& view) {
    if (!view.succeeds(view.material().spread)) return;
    Atom flyer = view.get();
    // A flyer's heading is an index into `eight_neighbors`, which changes at random by up to one in each step.
    flyer.heading = static_cast<std::int8_t>((flyer.heading + 7 + view.random.pick(3)) % 8);
    const Point lure = way_to_sought(view);
    if (lure != here)
        flyer.heading =
            static_cast<std::int8_t>(std::ranges::find(eight_neighbors, lure) - eight_neighbors.begin());

    const Point step = eight_neighbors[flyer.heading];
    if (can_step(view, step, is_open)) return view.move(step, flyer);
    flyer.heading = static_cast<std::int8_t>(view.random.pick(8));
    view.set(here, flyer);
}

void walk(View& view) {
    Atom walker = view.get();
    const bool over_fluid = is_open(view, below) || view.bands.is_liquid(view.id(below));
    if (over_fluid && !has_foothold(view, here)) return view.move(below, walker);
    if (!view.succeeds(view.material().spread)) return;

    const Point lure = way_to_sought(view);
    const int side = lure.x != 0 ? lure.x : facing(view, walker, walker_turns);
    walker.heading = static_cast<std::int8_t>(side);
    const std::array<Point, 4> ways_to_dig{{{side, 0}, {side, 0}, below, above}};
    const Point inward = ways_to_dig[view.random.pick(4)];
    if (is_home(view, inward) && view.random.one_in(walker_digs)) return dig(view, walker, inward);

    for (const Point step : {Point{side, 1}, Point{side, 0}, Point{side, -1}, above})
        if (can_step(view, step, is_open) && has_foothold(view, step)) return view.move(step, walker);
    walker.heading = static_cast<std::int8_t>(-side);
    view.move(is_open(view, below) ? below : here, walker);
}

void swim(View& view) {
    const Material& material = view.material();
    Atom swimmer = view.get();
    view.stay_awake();
    if (std::ranges::none_of(four_neighbors, [&](Point offset) { return is_home(view, offset); })) {
        if (material.lifetime > 0 && weaken(swimmer, material.lifetime, view.random))
            return view.create(here, material.decays_into.pick(view.random));
        const Point flop = is_open(view, below) ? below : Point{view.random.side(), 0};
        return view.move(
            is_open(view, flop) && (flop == below || view.random.one_in(swimmer_flops)) ? flop : here, swimmer);
    }
    if (is_open(view, below)) return view.move(below, swimmer);
    if (!view.random.sample(material.spread)) return;

    if (swimmer.mode() == Mode::Plain) swimmer.enter(Mode::Plain);
    const int side = facing(view, swimmer, swimmer_turns);
    Point step = way_to_sought(view);
    if (step == here) step = {side, view.random.one_in(swimmer_changes_depth) ? view.random.side() : 0};
    if (is_open(view, above)) step = below;
    const bool free = can_step(view, step, is_home);
    swimmer.heading = static_cast<std::int8_t>(free || step.y != 0 ? side : -side);
    view.move(free ? step : here, swimmer);
}

}  // namespace scree
