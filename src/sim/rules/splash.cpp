#include "sim/rules/rules.hpp"

namespace scree {
namespace {

constexpr int widest_search = 16;
/// The chance of a droplet, for each cell a tick of the impact.
constexpr float droplets_per_speed = 0.06F;

/// The nearest liquid to one side that is open to the air, from the struck atom's row or the one below.
std::optional<Point> open_surface(const View& view, int side) {
    for (int distance = 1; distance <= widest_search; ++distance) {
        for (const int y : {0, 1}) {
            const Point cell{side * distance, y};
            if (view.bands.is_liquid(view.id(cell)) && !view.is_falling(cell) && view.is_airy(cell + above))
                return cell;
        }
        if (view.bands.is_fixed(view.id({side * distance, 0}))) break;
    }
    return std::nullopt;
}

}  // namespace

void splash(View& view, Atom struck) {
    const float speed = fall::speed_of(-struck.fall);
    const bool liquid = view.bands.is_liquid(struck.material);
    const int side = view.dice.side();
    struck.fall = fall::resting;
    if (liquid) struck.heading = static_cast<std::int8_t>(side * static_cast<int>(speed));
    view.set(here, struck);

    // A grain splashes more than a drop, which merges with what it hits.
    if (view.dice.between(0, 1) > speed * droplets_per_speed * (liquid ? 0.5F : 2.0F)) return;
    const std::optional<Point> droplet = liquid && view.is_airy({side, 0}) ? here : open_surface(view, side);
    if (!droplet || !view.dice.roll(view.material(*droplet).spread)) return;
    const float outward = static_cast<float>(side) * view.dice.between(0.05F, 0.3F);
    view.fling(*droplet, Vec2{outward, -view.dice.between(0.12F, 0.42F)} * speed);
}

}  // namespace scree
