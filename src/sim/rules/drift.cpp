#include "sim/rules/rules.hpp"

namespace scree {
namespace {

/// An idle gas uses up its wander at one unit in this many ticks, and then may sleep.
constexpr int ticks_per_wander = 8;
constexpr int ticks_between_turns = 6;
/// In cells. Gases stride to spread under a ceiling; a flame keeps its shape.
constexpr int longest_stride = 3;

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
    // A small gap in a layer would be passed back and forth until every atom there was spent.
    const auto has_room = [&](int x) {
        return mixes_with(view, gas.material, {x, 0}) && mixes_with(view, gas.material, {2 * x, 0}) &&
               mixes_with(view, gas.material, {3 * x, 0});
    };
    if ((!billows && !has_room(-1) && !has_room(1)) || !view.succeeds(material.spread)) return;

    if (!billows && view.dice.one_in(ticks_per_wander)) --gas.fall;
    Point way{side, 0};
    const bool blocked = !mixes_with(view, gas.material, way);
    gas.heading = static_cast<std::int8_t>(blocked ? -side : side);
    const bool crowded = !view.is_empty(gas.material < view.bands.first_heavy_gas ? above : below) &&
                         material.behavior == Behavior::Gas;
    for (int stride = billows && crowded ? longest_stride : 1; !blocked && stride > 1; --stride)
        if (mixes_with(view, gas.material, way + Point{side, 0})) way.x += side;
    if (billows && !blocked) {
        const Point slanted{way.x, view.dice.pick(3) - 1};
        if (mixes_with(view, gas.material, slanted)) way = slanted;
    }
    view.move(blocked ? here : way, gas);
}

}  // namespace scree
