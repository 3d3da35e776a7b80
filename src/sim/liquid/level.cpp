#include "sim/liquid/level.hpp"

#include "sim/liquid/pressure.hpp"
#include "sim/liquid/waves.hpp"

namespace scree {

void level_pools(World& world, Workers& workers, PoolFinder& finder, std::span<Chunk* const> awake) {
    Waves waves(world.currents);
    Basin basin;
    const Dice tick_dice = world.dice();
    for (const Pool& pool : finder.find(workers, awake)) {
        // Films and single drops are left to the local rules.
        if (std::ranges::all_of(pool.spans, [](const Span& span) { return span.depth() == 1; })) continue;
        Mover mover(world, pool.liquid, tick_dice.at(pool.spans.front().top_cell(), Purpose::Level));
        if (mover.fluidity == 0) continue;

        for (const int first : link_basins(mover, pool)) {
            survey_basin(mover, pool, first, basin);
            waves.run(mover, basin);
        }
        equalize(mover, pool);
    }
    world.currents = waves.take_currents();
}

}  // namespace scree
