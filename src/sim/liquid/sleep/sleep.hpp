#pragma once

#include "sim/liquid/projection/flow.hpp"
#include "sim/liquid/sleep/waking.hpp"

namespace scree::liquid {

/// Decides which pools are awake, and takes the others out of the solve.
void wake_pools(const Tiles& tiles, const Disturbances& disturbances, MacGrid& grid, Pools& pools, Flow& flow);

/// Puts pools to rest, by one rule. A pool is slow while its speeds are low, its bodies sleep, and nothing in
/// it hangs or convects. A pool that has been slow for a while is levelled, and after twice that time it
/// sleeps. Its levelling then goes on until there is nothing left to move.
///
/// Pressure on blocks cannot see the last cell or two of a surface, nor ever quite stop, which is why levelling
/// finishes the work.
class Sleep {
public:
    Sleep(FluidAccess& world, Tiles& tiles) : world_(world), tiles_(tiles), fresh_tiles_(world.matter) {}

    /// Also decides which pools move in this tick.
    void settle(const MacGrid& grid, Pools& pools, const Flow& flow);

private:
    struct Unrest;

    std::vector<Unrest> measure(const MacGrid& grid, const Pools& pools, const Flow& flow);
    void decide(Pool& pool, Unrest& own) const;
    void level(const MacGrid& grid, const Pools& pools, std::span<Unrest> unrest);
    void record_sleepers(const MacGrid& grid, const Pools& pools, std::span<const Unrest> unrest);

    FluidAccess& world_;
    Tiles& tiles_;
    Tiles fresh_tiles_;           ///< for signatures, which must see what this phase has changed
    std::vector<Point> touched_;  ///< the chunks that levelling has changed
};

}  // namespace scree::liquid
