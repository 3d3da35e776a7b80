#include "scree/base/flood_fill.hpp"
#include "sim/rules/rules.hpp"
#include "sim/tuning.hpp"

namespace scree {
namespace {

using namespace tuning::life;

bool can_grow_into(const View& view, const Material& grower, Point step) {
    const auto yields = [&](Point offset) {
        return view.is_empty(offset) || grower.moves_through.matches(view.id(offset));
    };
    return yields(step) && (step.x == 0 || yields(above) || yields({step.x, 0}));
}

/// Ends a shoot's growth, and puts a crown of leaves or petals around its tip.
void blossom(View& view, const Growth& growth) {
    const MaterialId tip = growth.tip.pick(view.random);
    const Atom petal = view.materials.make(tip, view.random);
    view.set(here, tip == empty_id ? view.materials.make(growth.stem.id, view.random) : petal);
    if (tip == empty_id) return;
    // The crown grows by flood fill, so that it stops at walls.
    const int radius = growth.crown;
    flood_fill(here, four_neighbors, [&](Point cell) {
        if (cell.x * cell.x + cell.y * cell.y > radius * radius || !view.is_empty(cell)) return false;
        if (radius > 1 && view.random.one_in(leaves_per_gap)) return false;
        // A small crown is one flower, of one color.
        view.set(cell, radius > 1 ? view.materials.make(tip, view.random) : petal);
        return true;
    });
}

}  // namespace

/// A grower is the tip of a shoot. It climbs, leaving stem behind.
void grow(View& view) {
    const Material& material = view.material();
    if (view.mode(here) == Mode::Burning || !view.succeeds(material.spread)) return;
    material.growth.needs_light ? view.look_for_light() : shoot_up(view, true);
}

void shoot_up(View& view, bool is_lit) {
    const Material& material = view.material();
    const Growth& growth = material.growth;
    if (!is_lit) {
        if (view.random.one_in(shoot_tries_in_dark)) view.create(here, growth.stem.id);
        return;
    }

    Atom tip = view.get();
    const bool leans = view.random.one_in(tip.heading == 0 ? trunk_leans : branch_leans);
    const int side = tip.heading != 0 ? tip.heading : view.random.side();
    const Point step{leans ? side : 0, -1};
    // A shoot stops at a random height between half of its full height and all of it.
    const bool grown = 2 * tip.extras.grown >= growth.height &&
                       view.random.one_in(std::max(1, growth.height - tip.extras.grown));
    if (grown) return blossom(view, growth);
    ++tip.extras.grown;
    if (!can_grow_into(view, material, step)) return view.set(here, tip);

    view.set(step, tip);
    view.create(here, growth.stem.id);
    const Point fork{view.random.side(), 0};
    if (!view.random.sample(growth.branching) || !can_grow_into(view, material, fork)) return;
    tip.heading = static_cast<std::int8_t>(fork.x);
    tip.extras.grown = static_cast<std::uint8_t>((2 * tip.extras.grown + growth.height) / 3);
    view.set(fork, tip);
}

}  // namespace scree
