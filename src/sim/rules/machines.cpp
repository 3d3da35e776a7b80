#include "sim/rules/rules.hpp"

#include "scree/base/cell_walk.hpp"
#include "scree/world/cloning.hpp"
#include "sim/powder/conveying.hpp"
#include "sim/tuning.hpp"

namespace scree {
namespace {

using namespace tuning::fans;

/// Throws the nearest loose atom in front of one face of a fan. Gas is left to the wind that the fan makes.
void blow_along(View& view, Point direction) {
    for (int distance = 1; distance < fan_range; ++distance) {
        const Point cell = direction * distance;
        const MaterialId id = view.id(cell);
        if (view.bands.is_fixed(id)) return;
        if (view.bands.is_loose(id)) {
            if (!view.is_airy(cell + direction)) continue;

            const float speed = blowing_speed * (1 - static_cast<float>(distance) / (2 * fan_range));
            const Vec2 scatter{blown_drift.pick(view.random), blown_fall.pick(view.random)};
            view.fling(cell, to_vec(direction) * speed + scatter);
            return;
        }
    }
}

/// Estimates the outward normal of the surface at the focused atom, as the sum of the offsets of the open cells
/// near it. The faces of a tilted body are stair steps, so the nearest cells alone would not give it.
Vec2 outward_direction(const View& view) {
    Point sum;
    Rect{-2, -2, 3, 3}.for_each([&](Point offset) {
        if (!view.bands.is_fixed(view.id(offset))) sum = sum + offset;
    });
    return sum == here ? Vec2{} : to_vec(sum) * (1 / length(to_vec(sum)));
}

}  // namespace

void clone(View& view) {
    Atom cloner = view.get();
    for (const Point neighbor : four_neighbors) {
        if (cloner.extras.sample == empty_id) {
            if (take_sample(cloner, view.get(neighbor), view.materials)) return view.set(here, cloner);
        } else if (view.is_empty(neighbor) && view.succeeds(view.material().spread)) {
            Atom copy = copy_of_sample(cloner, view.materials, view.random);
            // The copies get random speeds, or they would fall in rows.
            if (view.bands.is_loose(copy.material))
                copy.fall = static_cast<std::int8_t>(fall::slowest + view.random.pick(4));
            if (view.bands.is_gas(copy.material) && view.materials[copy.material].expansion > 1)
                copy.state = Atom::fresh_gas;
            view.set(neighbor, copy);
        }
    }
}

void blow(View& view) {
    for (const Point direction : four_neighbors)
        if (!view.bands.is_fixed(view.id(direction)) && view.succeeds(view.material().spread))
            blow_along(view, direction);
}

void expel(View& view) {
    const Material& thruster = view.material();
    const auto open = std::ranges::find_if(four_neighbors, [&](Point side) { return view.is_airy(side); });
    if (open == four_neighbors.end() || !thruster.spread.possible()) return;
    view.stay_awake();
    if (view.is_under_suction(*open))
        view.release_gas(tuning::thrusters::gas_per_tick * thruster.spread.probability(), *open);
    const float plume = tuning::thrusters::plume_length * std::sqrt(thruster.spread.probability());
    // The product of two random numbers makes the plume densest at the nozzle.
    const float share = view.random.between(0, 1);
    const float distance = 1 + plume * share * view.random.between(0, 1);
    std::optional<Point> farthest;
    for (CellWalk walk(center_of(here), outward_direction(view) * distance);
         walk.step() && view.is_airy(walk.cell());)
        if (view.is_empty(walk.cell())) farthest = walk.cell();
    if (farthest) view.create(*farthest, thruster.gives_off.pick(view.random));
}

void convey(View& view) {
    if (!view.material().spread.possible()) return;
    const auto can_step_from = [&](Point belt) {
        return belt_step(
                   view.materials, [&](Point at) { return view.get(belt + at); },
                   [&](Point at) { return view.is_owned(belt + at); })
            .has_value();
    };
    if (can_step_from(here)) {
        view.stay_awake();
        return view.report_belt();
    }
    // A grain that climbs a stair step lands two rows above its belt cell, which is too far for a change
    // there to wake that cell. So the step stays awake for it, which wakes the belt cell in the next tick.
    if (const Point tread{-belt_direction(view.material().behavior), 1};
        view.id(tread) == view.id() && can_step_from(tread) && view.get(tread).state != idle_state)
        view.stay_awake();
}

}  // namespace scree
