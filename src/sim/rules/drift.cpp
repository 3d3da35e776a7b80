#include "sim/rules/rules.hpp"
#include "sim/schedule/wake.hpp"
#include "sim/tuning.hpp"

namespace scree {
namespace {

using namespace tuning::gases;

/// Returns whether the gas can swap with the cell at `offset`, which must be empty or hold a different gas.
bool mixes_with(const View& view, MaterialId gas, Point offset) {
    const MaterialId other = view.id(offset);
    return other != gas && other < view.bands.first_flyer;
}

/// Returns the direction in which buoyancy moves the gas.
Point way_to_level(const View& view, const Atom& gas) {
    return gas.material < view.bands.first_heavy_gas ? above : below;
}

/// Moves a gas diagonally up along a sloping ceiling, or down a slope if it is heavy. This works even when its
/// wander is used up. Returns whether it moved.
bool slip(View& view, Atom gas, int side) {
    const int y = way_to_level(view, gas).y;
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

/// Returns how many cells, up to `most`, the gas could move to one side.
int space_beside(const View& view, MaterialId gas, int side, int most) {
    Mask open = 0;
    // The loop has no early exit, because a branch on the cell's contents would be unpredictable.
    for (int distance = 1; distance <= wake_radius; ++distance)
        open |= bit_if(mixes_with(view, gas, {side * distance, 0}), distance - 1);
    return std::min(std::countr_one(open), most);
}

int side_to_go(View& view, const Atom& gas) {
    const int draw = view.random.pick(2 * ticks_between_turns);
    return gas.heading == 0 || draw < 2 ? 2 * (draw & 1) - 1 : gas.heading;
}

/// Returns the offset that a gas reaches when the wind moves it by `step`. The path is a 4-connected line, so
/// it never cuts a corner, and it slides along any obstacle.
Point way_downwind(const View& view, MaterialId gas, Point step) {
    const Point length{std::abs(step.x), std::abs(step.y)};
    Point cell;
    Point best;
    Point done;
    for (int left = length.x + length.y; left > 0 || (best != cell && left > -longest_shunt); --left) {
        const bool sideways = (2 * done.x + 1) * length.y < (2 * done.y + 1) * length.x;
        ++(sideways ? done.x : done.y);
        const Point next = cell + (sideways ? Point{sign(step.x), 0} : Point{0, sign(step.y)});
        const MaterialId id = view.id(next);
        if (id >= view.bands.first_flyer) continue;
        cell = next;
        if (id != gas) best = cell;
    }
    return best;
}

/// Follows the face of a layer of gas to one side, and returns the last cell in reach that is a step toward the
/// gas's level. Returns `here` if there is none.
Point way_down_layer(const View& view, const Atom& gas, int side) {
    const Point onward = way_to_level(view, gas);
    Point best;
    Point cell;
    for (int steps = 0; steps < longest_glide; ++steps) {
        const bool drops = cell != here && view.is_empty(cell + onward);
        cell = cell + (drops ? onward : Point{side, 0});
        if (!view.is_empty(cell)) break;
        if (drops) best = cell;
    }
    return best;
}

/// Moves a gas atom sideways to even out its layer. Each atom has a budget for this, its wander, which is
/// stored in `Atom::fall`.
void wander(View& view, Atom gas, int side, const Material& material) {
    // Small gaps are ignored, or one would be passed back and forth until every atom in the layer had used up
    // its wander.
    const auto has_space = [&](int x) {
        return space_beside(view, gas.material, x, wake_radius) == wake_radius;
    };
    if (gas.fall == 0 || (!has_space(-1) && !has_space(1)) || !view.succeeds(material.spread)) return;
    if (const Point way = way_down_layer(view, gas, side); way != here) {
        gas.fall = longest_wander;
        gas.heading = static_cast<std::int8_t>(side);
        return view.move(way, gas);
    }
    if (view.random.one_in(ticks_per_wander)) --gas.fall;
    const int stride = space_beside(view, gas.material, side, has_space(-side) ? longest_stride : 1);
    gas.heading = static_cast<std::int8_t>(stride == 0 ? -side : side);
    view.move({side * stride, 0}, gas);
}

}  // namespace

Point step_of_wind(View& view) {
    const AirCell* air_cell = view.wind->air_cell_at(view.position());
    if (air_cell == nullptr) return here;
    const float stray = straying_speed * view.material().spread.probability();
    const float rounding_x = view.random.between(-stray, 1 + stray);
    const Vec2 velocity = air_cell->velocity_at(view.position());
    const auto limited = [](float cells) {
        return static_cast<int>(std::floor(std::min(std::max(cells, -fastest_wind), fastest_wind)));
    };
    return {limited(velocity.x + rounding_x), limited(velocity.y + view.random.between(0, 1))};
}

void ride_wind(View& view, Point step) {
    Atom gas = view.get();
    const Point way = way_downwind(view, gas.material, step);
    gas.fall = longest_wander;
    if (way != here) return view.move(way, gas);
    // A blocked atom billows instead. Air leaves through the top of the world, and smoke would otherwise pile
    // up there.
    if (view.bands.fading.contains(gas.material) || gas.heat >= billowing_heat) billow(view);
}

void billow(View& view) {
    Atom gas = view.get();
    const int side = side_to_go(view, gas);
    const bool crowded = !view.is_empty(way_to_level(view, gas));
    const int most = view.bands.plasmas.contains(gas.material) ? 1 : longest_stride;
    const int stride = space_beside(view, gas.material, side, crowded ? most : 1);
    gas.heading = static_cast<std::int8_t>(stride == 0 ? -side : side);
    const Point slanted{side * stride, sign(stride) * (view.random.pick(3) - 1)};
    view.move({slanted.x, slanted.y * static_cast<int>(mixes_with(view, gas.material, slanted))}, gas);
}

void diffuse(View& view) {
    const Atom gas = view.get();
    // The atom keeps its direction, or it would never reach the end of a long step in its layer.
    const int side = gas.heading != 0 ? gas.heading : view.random.side();
    if (!slip(view, gas, side)) wander(view, gas, side, view.material());
}

}  // namespace scree
