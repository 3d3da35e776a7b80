#include "sim/necks.hpp"

#include "sim/tuning.hpp"

namespace scree {
namespace {

using namespace tuning::powder;

float beverloo_speed(int width) {
    return beverloo_coefficient * std::sqrt(gravity * static_cast<float>(width));
}

/// Nothing, unless grains are coming between the lip and the next wall about as fast as a neck could pass them.
std::optional<int> width_of_neck(const World& world, Point lip) {
    const Bands& bands = world.materials->bands();
    float flux = 0;
    int gap = 0;
    for (Point cell = lip; cell.x < lip.x + widest_neck && cell.x <= world.grid.size().x; ++cell.x) {
        const MaterialId id = world.grid.material(cell);
        const int width = cell.x - lip.x;
        if (bands.is_fixed(id))
            return flux > crowded_share * static_cast<float>(width) * beverloo_speed(width)
                       ? std::optional(width)
                       : std::nullopt;
        gap = bands.is_airy(id) ? gap + 1 : 0;
        if (bands.is_liquid(id) || gap > longest_gap_in_neck) break;
        if (gap == 0) flux += fall::speed_of(std::max<int>(0, world.grid.fall(cell)));
    }
    return std::nullopt;
}

/// Grains that go down a pipe together are in no neck. At a neck, more of them lean on its wall.
bool is_narrowing(const World& world, Point lip, int width) {
    for (int y = lip.y - 1; y >= std::max(0, lip.y - thickest_lip); --y)
        for (const int x : {lip.x - 1, lip.x + width})
            if (world.materials->bands().is_loose(world.grid.material({x, y}))) return true;
    return false;
}

}  // namespace

void throttle_necks(World& world, std::span<const Point> lips) {
    for (const Point lip : lips) {
        const std::optional<int> width = width_of_neck(world, lip);
        if (!width || !is_narrowing(world, lip, *width)) continue;
        const float speed = beverloo_speed(*width);

        for (Point cell = lip; cell.x < lip.x + *width; ++cell.x) {
            Atom grain = world.grid.get(cell);
            if (!world.materials->bands().is_loose(grain.material) || grain.fall < fall::slowest) continue;
            // Columns differ, or the stream would fall in stripes; but all rows of a thick lip agree.
            Dice dice = world.dice().at({cell.x, -1}, Purpose::Sink);
            const auto limit = static_cast<std::int8_t>(fall::from_speed(speed) + dice.pick(3));
            grain.fall = std::min(grain.fall, limit);
            // A grain gains a unit before it moves, and never moves less than a cell, so it has to miss some
            // ticks.
            grain.heading = dice.between(0, fall::speed_of(limit + 1)) > speed ? held_by_arch : 0;
            world.grid.set(cell, grain);
        }
    }
}

}  // namespace scree
