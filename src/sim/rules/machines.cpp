#include "sim/rules/rules.hpp"

namespace scree {
namespace {

constexpr int fan_range = 28;

/// What a cloner learns from a neighbor: anything that moves, or what another cloner has learned.
MaterialId sample_from(const View& view, Point neighbor) {
    const Atom atom = view.get(neighbor);
    const Behavior behavior = view.materials[atom.material].behavior;
    if (behavior == Behavior::Cloner) return atom.memory;
    const bool roams = behavior == Behavior::Walker || behavior == Behavior::Swimmer;
    return roams || !view.bands.is_fixed(atom.material) ? atom.material : empty_id;
}

/// Pushes the nearest thing in front of one face. Gases are moved along; loose atoms are thrown.
void blow_along(View& view, Point direction) {
    for (int distance = 1; distance < fan_range; ++distance) {
        const Point cell = direction * distance;
        const Atom atom = view.get(cell);
        if (view.bands.is_fixed(atom.material)) return;
        if (view.bands.is_loose(atom.material)) {
            if (!view.is_airy(cell + direction)) return;
            constexpr float full_speed = 3.0F;
            const float speed = full_speed * (1 - static_cast<float>(distance) / (2 * fan_range));
            const Vec2 scatter{view.dice.between(-0.3F, 0.3F), view.dice.between(-0.6F, 0)};
            return view.fling(cell, to_vec(direction) * speed + scatter);
        }
        if (atom.material != empty_id && view.is_empty(cell + direction)) {
            view.set(cell + direction, atom);
            view.set(cell, {});
            distance += 1 + view.dice.pick(2) * static_cast<int>(view.is_empty(cell + direction * 2));
        }
    }
}

}  // namespace

void clone(View& view) {
    Atom cloner = view.get();
    for (const Point neighbor : four_neighbors) {
        if (cloner.memory == empty_id) {
            cloner.memory = sample_from(view, neighbor);
            if (cloner.memory != empty_id) return view.set(here, cloner);
        } else if (view.is_empty(neighbor) && view.succeeds(view.material().spread)) {
            view.create(neighbor, cloner.memory);
        }
    }
}

void blow(View& view) {
    for (const Point direction : four_neighbors)
        if (!view.bands.is_fixed(view.id(direction)) && view.succeeds(view.material().spread))
            blow_along(view, direction);
}

}  // namespace scree
