#include "sim/gas/chambers.hpp"
#include "scree/world/chunk_map.hpp"

namespace scree::gas {

namespace {

/// A spatial index, by chunk, of the sealed pockets that have no chamber.
class Bubbles {
public:
    explicit Bubbles(std::span<const Pocket> pockets) {
        for (const Pocket& pocket : pockets)
            if (!pocket.chamber && !pocket.is_open)
                chunks_of(pocket.box).for_each([&](Point chunk) {
                    bubbles_.around(chunk * chunk_size).push_back(&pocket);
                });
    }

    int volume_near(const Pocket& pocket) {
        const Rect nearby = pocket.box.grown(reach_of_bubbles);
        int volume = 0;
        chunks_of(nearby).for_each([&](Point chunk) {
            for (const Pocket* bubble : bubbles_.around(chunk * chunk_size))
                if (bubble->box.overlaps(nearby)) volume += bubble->volume;
        });
        return volume;
    }

private:
    ChunkMap<std::vector<const Pocket*>> bubbles_;
};

/// Updates the pressure and the fractional volume (`volume_offset`) of a pocket's chamber from the pressure
/// solve.
void take_pressure(Pocket& pocket, const Weather& weather) {
    const float solved = pocket.solved_pressure;
    const float moving_wall = pocket.moving_wall;
    Chamber& chamber = *pocket.chamber;
    const float before = chamber.pressure;
    if (pocket.is_drawn_in_liquid)
        set_pressure(chamber, std::clamp(solved, -deepest_start / 2, deepest_start), weather);
    if (moving_wall > 0) {
        chamber.most_volume_offset =
            std::max(pocket.traps_vapor ? offset_of_trapped_vapor : 1, offset_per_face * moving_wall);
        chamber.volume_offset -= pocket.softness * (solved - pocket.pressure);
    }
    if (!pocket.is_rigid())
        chamber.pressure = pocket.pressure;
    else if (moving_wall > 0 || pocket.is_new)
        chamber.pressure = pocket.is_drawn_in_liquid ? pressure_of(chamber, weather) : solved;
    chamber.pressure = std::clamp(chamber.pressure, -atmosphere, highest_pressure);
    chamber.is_changing = chamber.is_changing || std::abs(chamber.pressure - before) > least_pressure / 16;
}

/// Returns whether a chamber is so like the open air that it need not be stored. A sealed chamber that touches
/// liquid is always stored, or the next search would take it for a new one.
bool is_as_open_air(const Matter& matter, const Pocket& pocket) {
    const Chamber& chamber = *pocket.chamber;
    if (chamber.is_changing || std::abs(chamber.pressure) >= least_pressure ||
        matter.grid.is_disturbed(pocket.box))
        return false;
    return pocket.neck > 0 || (!pocket.is_wet && chamber.gas.oxygen >= chamber.gas.air - chamber.gas.air / 20);
}

void store(FluidAccess& world, Pocket& pocket) {
    assert(pocket.chamber && std::isfinite(pocket.chamber->pressure));
    Chamber& chamber = world.air.chambers.emplace_back(*pocket.chamber);
    chamber.box = pocket.box;
    for (const Span& span : pocket.spans) {
        if (chamber.parts.empty() || chamber.parts.back().chunk != span.tile->position) {
            const auto part = std::ranges::find(chamber.parts, span.tile->position, &Chamber::Part::chunk);
            if (part == chamber.parts.end())
                chamber.parts.push_back({span.tile->position});
            else
                std::iter_swap(part, chamber.parts.end() - 1);
        }
        chamber.parts.back().cells[span.y] |= span.cells;
    }
    // The order of the flood fill depends on where it started, so the parts are sorted to make it canonical.
    std::ranges::sort(chamber.parts, {}, [](const Chamber::Part& part) { return by_column(part.chunk); });
}

}  // namespace

void store_chambers(FluidAccess& world, std::span<Pocket> pockets) {
    std::optional<Bubbles> bubbles;
    for (Pocket& pocket : pockets) {
        if (!pocket.chamber || pocket.is_open) continue;
        take_pressure(pocket, world.air.weather);
        if (pocket.moving_wall > 0) {
            const int volume =
                pocket.is_wet ? (bubbles ? *bubbles : bubbles.emplace(pockets)).volume_near(pocket) : 0;
            pocket.chamber->has_bubbles_near = volume > 0;
            pocket.chamber->room_in_bubbles = static_cast<float>(volume);
        }
        if (Chamber& chamber = *pocket.chamber;
            std::abs(chamber.pressure - chamber.felt_pressure) > waking_pressure) {
            chamber.felt_pressure = chamber.pressure;
            if (pocket.is_wet) world.liquid.wake(pocket.box, world.grid);
        }
        if (!is_as_open_air(world.matter, pocket)) store(world, pocket);
    }
    std::ranges::stable_sort(world.air.chambers, {}, [](const Chamber& each) {
        return std::tuple(each.box.left, each.box.top, each.volume);
    });
}

}  // namespace scree::gas
