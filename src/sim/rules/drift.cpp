#include "sim/rules/rules.hpp"

namespace scree {
namespace {

/// An idle gas uses up its wander at one unit in this many ticks, and then may sleep.
constexpr int ticks_per_wander = 8;
constexpr int ticks_between_turns = 6;

/// Empty, or another gas.
bool mixes_with(const View& view, MaterialId gas, Point offset) {
    const MaterialId other = view.id(offset);
    return other != gas && other < view.bands.first_flyer;
}

/// Even a spent gas slips up a sloping ceiling, or down a slope if it is heavy.
bool slip(View& view, Atom gas, int side) {
    const int y = gas.material < view.bands.first_heavy_gas ? -1 : 1;
    if (view.is_empty({0, y})) return false;
    for (const int x : {side, -side}) {
        if (!view.is_empty({x, y}) || !view.is_airy({x, 0})) continue;
        gas.fall = longest_wander;
        gas.heading = static_cast<std::int8_t>(x);
        view.move({x, y}, gas);
        return true;
    }
    return false;
}

}  // namespace

void drift(View& view, Atom gas) {
    const int side = gas.heading == 0 || view.dice.one_in(ticks_between_turns) ? view.dice.side() : gas.heading;
    const Material& material = view.material();
    // Gas that is fading or hot is awake anyway, so it may as well billow.
    const bool billows = material.lifetime > 0 || gas.heat > to_heat(60);
    if (!billows && (slip(view, gas, side) || gas.fall == 0)) return;
    if (!mixes_with(view, gas.material, {-1, 0}) && !mixes_with(view, gas.material, {1, 0})) return;
    if (!view.succeeds(material.spread)) return;

    if (!billows && view.dice.one_in(ticks_per_wander)) --gas.fall;
    Point way{side, 0};
    const bool blocked = !mixes_with(view, gas.material, way);
    gas.heading = static_cast<std::int8_t>(blocked ? -side : side);
    if (billows && !blocked) {
        const Point slanted{side, view.dice.pick(3) - 1};
        if (mixes_with(view, gas.material, slanted)) way = slanted;
    }
    view.move(blocked ? here : way, gas);
}

}  // namespace scree
