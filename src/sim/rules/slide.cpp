// The local part of a powder's motion. A slope that is far too steep also slumps as a whole: see slump.cpp.

#include "sim/rules/rules.hpp"
#include "sim/schedule/wake.hpp"
#include "sim/tuning.hpp"

namespace scree {
namespace {

using namespace tuning::powder;

/// Returns how many cells to the side a grain in row `y` looks for a drop. A slope settles into stairs with
/// treads of this width, so mixing widths from row to row gives the angles between 45°, 27° and 18°. Zero means
/// that the grain needs a drop two cells deep.
int tread_of_row(const Material& material, int y) {
    /// The golden ratio's fractional part in 256ths, which spreads the wider treads evenly over the rows.
    constexpr unsigned golden_fraction = 158;
    return std::min(wake_radius, static_cast<int>(material.repose_run + ((y * golden_fraction) & 255U)) >> 8);
}

/// Returns the distance to the nearest drop on one side, or 0 if there is none. The cells on the way must be
/// free, or grains would leak through thin walls.
int distance_to_drop(const View& view, MaterialId grain, int side, int repose_run) {
    for (int distance = 1; distance <= std::max(repose_run, 1); ++distance) {
        const int x = side * distance;
        if (!view.gives_way({x, 0}, grain)) return 0;
        if (view.gives_way({x, 1}, grain))
            return repose_run > 0 || view.gives_way({x, 2}, grain) ? distance : 0;
    }
    return 0;
}

/// Whether the slope is steeper than its repose over a few columns, and not just at this step.
bool is_too_steep(const View& view, MaterialId grain, int side, const Material& material) {
    constexpr int behind = 3;
    constexpr int ahead = 4;
    const int steepest = std::min(View::reach, (behind + ahead) * 256 / material.repose_run + 2);
    int drop = 0;
    while (drop < steepest && view.is_settled({-side * behind, -1 - drop}, grain)) ++drop;
    for (int y = 0; drop < steepest && !view.is_settled({side * ahead, y}, grain); ++y) ++drop;
    return drop == steepest;
}

}  // namespace

void slide(View& view) {
    Atom grain = view.get();
    if (grain.heading == held_by_magnet || view.gives_way(below, grain.material)) return;
    const Material& material = view.material();
    const int repose_run = tread_of_row(material, view.position().y);
    const int first_side = view.random.side();
    for (const int side : {first_side, -first_side}) {
        const int distance = distance_to_drop(view, grain.material, side, repose_run);
        if (distance == 0) continue;
        // A running belt grips the grains that touch it, or they would slide back down each of its steps.
        if (view.bands.is_fixed(view.id(below)) && belt_speed(view.get(below), view.material(below)) != 0)
            return;
        const Point drop{side * distance, 1};
        if (view.random.one_in(slides_per_look) && is_too_steep(view, grain.material, side, material))
            view.report_slope();
        if (view.is_airy(drop + below) || view.is_falling(drop + below)) grain.fall = fall::slowest;
        if (!view.succeeds(material.spread) || (!view.is_airy(drop) && !view.random.one_in(slowdown_in_liquid)))
            return;
        view.sliding.count(grain.material);
        return view.move(drop, grain);
    }
}

}  // namespace scree
