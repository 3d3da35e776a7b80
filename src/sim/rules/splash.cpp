#include "sim/rules/rules.hpp"

namespace scree {
namespace {

constexpr int widest_search = 24;
constexpr int heaviest_stack = 16;
/// Droplets for each atom that lands, and each cell a tick of its speed.
constexpr float droplets_per_speed = 0.08F;

/// The nearest liquid to one side that is open to the air, near the struck atom's row.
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
    const int side = view.dice.side();
    struck.fall = fall::resting;
    if (liquid) struck.heading = static_cast<std::int8_t>(side * static_cast<int>(speed));
    view.set(here, struck);

    // Only the front of a stack strikes, so it splashes for all that is behind it.
    int weight = 1;
    while (weight < heaviest_stack && view.id({0, -weight}) == struck.material) ++weight;
    // A grain splashes more than a drop, which merges with what it hits.
    const float droplets = static_cast<float>(weight) * speed * droplets_per_speed * (liquid ? 0.5F : 1.0F);
    Event event{.kind = Event::Kind::Splash, .cell = view.position(), .speed = speed};
    for (int left = view.dice.round(droplets); left > 0; --left) {
        const bool alone = liquid && weight == 1 && view.is_airy({side, 0});
        const std::optional<Point> droplet = alone ? here : open_surface(view, side);
        if (!droplet || !view.dice.roll(view.material(*droplet).spread)) break;
        const MaterialId id = view.id(*droplet);
        const Vec2 way{static_cast<float>(side) * view.dice.between(0.02F, 0.28F),
                       -view.dice.between(0.15F, 0.6F)};
        if (view.fling(*droplet, way * speed)) event.count(id);
        if (alone) break;
    }
    view.report(event);
}

}  // namespace scree
