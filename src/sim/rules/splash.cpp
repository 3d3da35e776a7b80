#include "sim/rules/rules.hpp"
#include "sim/tuning.hpp"

namespace scree {
namespace {

using namespace tuning::splashes;

/// Finds the nearest liquid on one side that is open to the air, near the row of the atom that has landed.
std::optional<Point> open_surface(const View& view, int side) {
    for (int distance = 1; distance <= widest_search; ++distance) {
        for (const int y : {-1, 0, 1, 2}) {
            const Point cell{side * distance, y};
            if (view.bands.is_liquid(view.id(cell)) && !view.bands.is_fixed(view.id({cell.x, y / 2})) &&
                !view.is_falling(cell) && view.is_airy(cell + above))
                return cell;
        }
        if (view.bands.is_fixed(view.id({side * distance, 0}))) break;
    }
    return std::nullopt;
}

}  // namespace

void splash(View& view) {
    Atom struck = view.get();
    const float speed = fall::speed_of(-struck.fall);
    const bool liquid = view.bands.is_liquid(struck.material);
    const int side = view.random.side();
    struck.fall = fall::resting;
    // A drop that lands in liquid gives its momentum to the flow. On dry ground it glides away sideways.
    if (liquid && (view.bands.is_liquid(view.id(below)) || view.bands.is_liquid(view.id(above))))
        struck.set_current(Current::at({0, speed}));
    else if (liquid)
        struck.heading = static_cast<std::int8_t>(side * static_cast<int>(speed));
    view.set(here, struck);

    // Only the lowest atom of a falling stack splashes, so it counts the weight of those above it.
    int weight = 1;
    while (weight < heaviest_stack && view.id({0, -weight}) == struck.material) ++weight;

    // The impact speed is relative to the liquid below, which may be falling too.
    const Vec2 current = view.get(below).extras.current.velocity();
    const float impact = std::max(0.0F, speed - std::max(0.0F, current.y));
    const float droplets =
        static_cast<float>(weight) * impact * (liquid ? droplets_of_drop : droplets_of_grain);
    Event event{.kind = Event::Kind::Splash, .cell = view.position(), .speed = impact};
    for (int left = view.random.round(droplets); left > 0; --left) {
        const bool alone = liquid && weight == 1 && view.is_airy({side, 0});
        const std::optional<Point> droplet = alone ? here : open_surface(view, side);
        if (!droplet || !view.random.sample(view.material(*droplet).spread)) break;
        const MaterialId id = view.id(*droplet);
        const Vec2 way{static_cast<float>(side) * outward_share.pick(view.random),
                       -upward_share.pick(view.random)};
        if (view.fling(*droplet, current + way * impact)) event.count(id);
        if (alone) break;
    }
    view.report(event);
}

}  // namespace scree
