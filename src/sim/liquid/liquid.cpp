#include "sim/liquid/liquid.hpp"

#include <map>

#include "sim/fluid/bursting.hpp"
#include "sim/gas/chambers.hpp"
#include "sim/liquid/advection/spray.hpp"

namespace scree {
namespace {

bool can_burst_nothing(const liquid::Pool& pool) {
    return pool.meets_sky || !pool.touches_wall;
}

}  // namespace

void Liquid::build_grid() {
    liquid::build_grid(tiles_, grid_);
    liquid::transfer_to_grid(world_.matter, grid_, flow_);
    liquid::find_free_surfaces(grid_, flow_);
    liquid::find_pools(grid_, pockets_, pools_, surface_);
    liquid::PressureSolver::recall(world_.liquid, tiles_, grid_, flow_.pressure);
    if (!std::ranges::all_of(pools_.all, can_burst_nothing))
        liquid::PressureSolver::recall(world_.liquid, tiles_, grid_, last_pressure_);
}

void Liquid::solve_pressure(std::span<Chunk* const> awake) {
    advection_.clear();
    const liquid::Disturbances disturbances = liquid::gather_liquid(world_, awake, tiles_, workers_);
    gas::find_pockets(world_, tiles_, awake, pockets_, workers_);
    gas::apply_gas_law(world_, tiles_, pockets_, workers_);
    if (tiles_.wet().empty() && pockets_.size() == 1) return;

    build_grid();
    bodies_ = liquid::couple_bodies(world_, tiles_, grid_, pools_, flow_, pockets_, workers_);
    if (!bodies_.empty()) flow_.end_of_rare_values = grid_.size();
    liquid::wake_pools(tiles_, disturbances, grid_, pools_, flow_);
    liquid::apply_forces(grid_, flow_);
    solver_.solve(world_.liquid, grid_, surface_, flow_, pockets_, bodies_);
    liquid::load_bodies(world_, bodies_, pockets_, flow_);
    liquid::list_trapped_liquid(world_, tiles_, grid_, pools_, bodies_);
    liquid::project(grid_, flow_);

    solver_.store(tiles_, grid_, pools_, flow_, world_.liquid);
    gas::store_chambers(world_, pockets_);
    gas::strain_chambers(world_, tiles_, pockets_);
    burst_vessels();
}

/// Liquid that is shut in bursts its walls as gas does. The pressure must last for two ticks, since the blow of
/// a wave or of a piston lasts for less time than a crack takes.
void Liquid::burst_vessels() {
    std::map<int, fluid::Vessel> vessels;
    Pressures pressures(world_.matter, world_.air, world_.liquid);
    for (const liquid::Run& run : pools_.runs) {
        if (can_burst_nothing(pools_.all[run.pool])) continue;
        run.for_each(grid_.segment_of(run.first).touches_wall, [&](int mac) {
            const float pressure = std::min(flow_.pressure[mac], last_pressure_[mac]);
            if (pressure < fluid::strength_of_hardness || grid_.is_wet[mac] == 0) return;
            const Point corner = grid_.corner_of(mac);
            fluid::Vessel& vessel = vessels.try_emplace(run.pool, world_, pressures, corner).first->second;
            for_each_bit(grid_.cells_of(&liquid::Segment::liquid, mac), [&](int index) {
                for (const Point outward : four_neighbors)
                    vessel.try_wall(corner + liquid::place_in_block(index) + outward, outward, pressure);
            });
        });
    }
    for (auto& [pool, vessel] : vessels) vessel.burst_weakest_wall();
}

void Liquid::settle() {
    if (tiles_.wet().empty()) return world_.liquid.timers.clear();
    sleep_.settle(grid_, pools_, flow_);
    liquid::launch_spray(world_, grid_, pools_, flow_);
    advection_.prepare(bodies_);
}

}  // namespace scree
