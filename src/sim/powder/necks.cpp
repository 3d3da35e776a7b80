#include "sim/powder/necks.hpp"

#include "sim/tuning.hpp"
#include "sim/vector/scans.hpp"

namespace scree {
namespace {

using namespace tuning::powder;

float beverloo_speed(int width) {
    return beverloo_coefficient * std::sqrt(gravity * static_cast<float>(width));
}

/// Returns the width of the opening from `lip` to the next wall on its right, if that is narrow enough to be a
/// neck.
std::optional<int> width_from(const Matter& matter, Point lip) {
    const MaterialId first_fixed = matter.materials->bands().first_fixed;
    const int end = std::min(lip.x + widest_neck, matter.grid.size().x + 1);
    for (Point cell = lip; cell.x < end; cell.x = (cell.x | last_in_chunk) + 1) {
        const Point local = within_chunk(cell);
        const Mask walls =
            materials_from(matter.grid.chunk(chunk_of(cell)).cells, local.y, first_fixed) >> local.x;
        if (walls != 0 && cell.x + lowest_bit(walls) < end) return cell.x + lowest_bit(walls) - lip.x;
    }
    return std::nullopt;
}

/// Whether grains are coming about as fast as a neck could pass them.
bool is_crowded(const Matter& matter, Point lip, int width) {
    const Bands& bands = matter.materials->bands();
    float flux = 0;
    int gap = 0;
    for (Point cell = lip; cell.x < lip.x + width; ++cell.x) {
        const MaterialId id = matter.grid.material(cell);
        gap = bands.is_airy(id) ? gap + 1 : 0;
        if (bands.is_liquid(id) || gap > longest_gap_in_neck) return false;
        if (gap == 0) flux += fall::speed_of(std::max<int>(0, matter.grid.fall(cell)));
    }
    return flux > crowded_share * static_cast<float>(width) * beverloo_speed(width);
}

/// Returns whether the passage is wider just above the opening, with grains lying on its walls. Grains that
/// fall down a straight pipe together are not in a neck.
bool is_narrowing(const Matter& matter, Point lip, int width) {
    for (int y = lip.y - 1; y >= std::max(0, lip.y - thickest_lip); --y)
        for (const int x : {lip.x - 1, lip.x + width})
            if (matter.materials->bands().is_loose(matter.grid.material({x, y}))) return true;
    return false;
}

}  // namespace

void throttle_necks(PowderAccess& world, std::span<const Point> lips) {
    for (const Point lip : lips) {
        const std::optional<int> width = width_from(world.matter, lip);
        if (!width || !is_crowded(world.matter, lip, *width) || !is_narrowing(world.matter, lip, *width))
            continue;
        const float speed = beverloo_speed(*width);

        for (Point cell = lip; cell.x < lip.x + *width; ++cell.x) {
            Atom grain = world.grid.get(cell);
            if (!world.materials->bands().is_loose(grain.material) || grain.fall < fall::slowest) continue;
            // The limit varies by column, or the stream would fall in stripes. The seed ignores y, so that all
            // rows of a thick neck agree.
            Random random = world.clock.random().at({cell.x, -1}, Purpose::Sink);
            const auto limit = static_cast<std::int8_t>(fall::from_speed(speed) + random.pick(3));
            grain.fall = std::min(grain.fall, limit);
            // A falling grain accelerates before it moves, and always moves at least one cell. To average the
            // lower speed, it has to skip some ticks.
            grain.heading = random.between(0, fall::speed_of(limit + 1)) > speed ? held_by_arch : 0;
            world.grid.set(cell, grain);
        }
    }
}

}  // namespace scree
