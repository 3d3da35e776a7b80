#include "sim/rules/rules.hpp"

#include "scree/world/cloning.hpp"
#include "sim/tuning.hpp"

namespace scree {
namespace {

using namespace tuning::fans;

/// Pushes the nearest thing in front of one face. Gases are moved along; loose atoms are thrown.
void blow_along(View& view, Point direction) {
    for (int distance = 1; distance < fan_range; ++distance) {
        const Point cell = direction * distance;
        const Atom atom = view.get(cell);
        if (view.bands.is_fixed(atom.material)) return;
        if (view.bands.is_loose(atom.material)) {
            if (!view.is_airy(cell + direction)) continue;

            const float speed = blowing_speed * (1 - static_cast<float>(distance) / (2 * fan_range));
            const Vec2 scatter{blown_drift.pick(view.dice), blown_fall.pick(view.dice)};
            view.fling(cell, to_vec(direction) * speed + scatter);
            return;
        }
        if (atom.material != empty_id && view.is_empty(cell + direction)) {
            view.set(cell + direction, atom);
            view.set(cell, {});
            ++distance;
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
            Atom copy = copy_of_sample(cloner, view.materials, view.dice);
            // Copies that all set off at one speed would fall in rows.
            if (view.bands.is_loose(copy.material))
                copy.fall = static_cast<std::int8_t>(fall::slowest + view.dice.pick(4));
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
