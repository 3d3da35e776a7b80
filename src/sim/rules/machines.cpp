#include "sim/rules/rules.hpp"

#include "scree/world/cloning.hpp"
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

}  // namespace scree
