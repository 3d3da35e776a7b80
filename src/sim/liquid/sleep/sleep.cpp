#include "sim/liquid/sleep/sleep.hpp"
#include "sim/liquid/sleep/levelling.hpp"
#include "sim/liquid/tuning.hpp"
#include "sim/vector/plain_rows.hpp"

namespace scree::liquid {
namespace {

/// Whether air is too hemmed in to get past a hanging atom.
bool is_in_neck(const Matter& matter, Point cell) {
    const auto is_open = [&](int step) {
        const Bands& bands = matter.materials->bands();
        return !bands.is_fixed(matter.grid.material(cell + Point{step, 1})) &&
               !bands.is_fixed(matter.grid.material(cell + Point{step, 0}));
    };
    int width = 1;
    for (const int way : {-1, 1})
        for (int step = way; width < narrowest_neck && is_open(step); step += way) ++width;
    return width < narrowest_neck;
}

/// A block cannot hold liquid going down beside air going up, so a bottle would never empty without this. It
/// lets hanging atoms drop by chance, and returns whether there are any that could.
bool glug(FluidAccess& world, const MacGrid& grid, int mac, bool is_held) {
    Random random = world.clock.random().at(grid.corner_of(mac), Purpose::Level);
    Tile& tile = *grid.segment_of(mac).tile;
    bool hangs = false;
    for_each_bit(grid.cells_of(&Segment::liquid, mac), [&](int index) {
        const Point cell = grid.corner_of(mac) + place_in_block(index);
        const Point local = within_chunk(cell);
        if (!has_bit(tile.next_to(&Tile::air, down, local.y), local.x)) return;
        // A bubble rises by itself.
        const bool is_over_bubble = has_bit(tile.next_to(&Tile::bubbles, down, local.y), local.x);
        if (!is_over_bubble && is_in_neck(world.matter, cell)) return;
        hangs = true;
        if (is_over_bubble || !is_held) return;
        if (!random.sample(
                Chance(glug_chance * (*world.materials)[world.grid.material(cell)].spread.probability())))
            return;
        world.grid.set(cell, world.grid.get(cell).falling());
        tile.liquid[local.y] &= ~bit(local.x);
        tile.air[local.y] |= bit(local.x);
    });
    return hangs;
}

void stop_atoms(Grid& grid, const Tile& tile, const MaskSquare& cells) {
    Chunk& chunk = grid.chunk_or_stand_in(tile.position);
    for (int y = 0; y < chunk_size; ++y) {
        const Mask flowing = cells[y] & tile.flowing[y];
        for (const int plane :
             {heading_plane, speed_x_low_plane, speed_x_high_plane, speed_y_low_plane, speed_y_high_plane})
            if (flowing != 0 && chunk.cells.has(plane))
                plain_rows::fill_where(flowing, chunk.cells.row_to_write(plane, y), 0);
        chunk.dirty[y] |= flowing;
    }
    grid.note_dirty(chunk);
}

/// By the index of each wet tile, the liquid of the pools that `is_chosen` picks by their number.
std::vector<MaskSquare> liquid_of(const Tiles& tiles, const MacGrid& grid, const Pools& pools, auto is_chosen) {
    std::vector<MaskSquare> masks(tiles.wet().size());
    for (const Run& run : pools.runs) {
        const Segment& segment = grid.segment_of(run.first);
        for (int row = 0; row < block_size && is_chosen(run.pool); ++row)
            masks[segment.tile->index][segment.top + row] |= segment.liquid[row] & columns_in(run.blocks());
    }
    return masks;
}

int pool_at(const Tiles& tiles, const MacGrid& grid, const Pools& pools, Point cell) {
    const Tile* tile = tiles.find(chunk_of(cell));
    return pools.of_mac[tile != nullptr ? grid.mac_at(*tile, cell) : 0];
}

/// Blocks cannot show the layers of a shallow pool, and would take each heavy atom on its floor for a slope to
/// run down. So all of such a pool gets its mean density, and levelling sorts it.
void blend_shallows(const Pools& pools, Flow& flow) {
    std::vector<float> masses(pools.all.size());
    for (const Run& run : pools.runs)
        for (int mac = run.first; mac < run.end && pools.all[run.pool].is_shallow(); ++mac)
            masses[run.pool] += flow.density[mac] * flow.atoms[mac];
    for (const Run& run : pools.runs)
        if (masses[run.pool] > 0)
            run.fill(flow.density, masses[run.pool] / static_cast<float>(pools.all[run.pool].atoms));
}

/// Each step of a floating body's outline jolts the surface beside it, which would keep light bodies rattling.
void damp_waterline(Flow& flow, int mac) {
    const Vec2 velocity =
        Vec2{flow.velocity[horizontal][mac], flow.velocity[vertical][mac]} * (1 / waterline_speed);
    flow.damping[mac] += flow.touches_body[mac] * damping_of_waterlines / (1 + dot(velocity, velocity));
}

}  // namespace

void wake_pools(const Tiles& tiles, const Disturbances& disturbances, MacGrid& grid, Pools& pools, Flow& flow) {
    for (const Point cell : disturbances.convecting)
        if (const int pool = pool_at(tiles, grid, pools, cell); pool != none) pools.all[pool].convects = true;
    for (const Run& run : pools.runs) {
        Pool& pool = pools.all[run.pool];
        pool.is_awake = pool.is_awake || pool.was_awake || pool.touches_awake_body ||
                        disturbances.has_changed(grid.segment_of(run.first).tile->position);
    }
    blend_shallows(pools, flow);
    for (const Run& run : pools.runs) {
        const Pool& pool = pools.all[run.pool];
        const Segment& segment = grid.segment_of(run.first);
        run.fill(flow.damping, (pool.convects ? 0 : damping) +
                                   damping_of_puddles / (puddle_offset + static_cast<float>(pool.atoms)));
        run.for_each(segment.has_floor & segment.has_air,
                     [&](int mac) { flow.damping[mac] += damping_of_shallows; });
        if (pool.touches_awake_body) run.for_each(segment.has_air, [&](int mac) { damp_waterline(flow, mac); });
        if (pool.has_floor) run.fill(flow.has_floor, 1.0F);
        run.for_each(segment.has_hanging, [&](int mac) { flow.has_floor[mac] = 0; });
        run.for_each(segment.is_blocked[down] & ~segment.is_wet, [&](int mac) { flow.is_resting[mac] = 1; });
        if (pool.is_awake && !pool.is_crevice) continue;
        run.fill(flow.is_asleep, 1.0F);
        run.fill(grid.is_wet, 0.0F);
    }
}

/// How near one pool is to rest.
struct Sleep::Unrest {
    float squared_speeds = 0;  ///< summed over its atoms
    float top_squared_speed = 0;
    std::uint64_t shape = 0;  ///< a hash of its cells, if it is a puddle
    bool is_stuck = false;    ///< it is a puddle whose cells have not changed
    bool is_fast = false;
    bool is_restless = false;
    SleepTimer timer;
    bool has_timer = false;
    bool needs_levelling = false;  ///< it has slept until this tick, and its levelling is not finished
    bool falls_asleep = false;
    bool is_levelled = false;  ///< in this tick
    Levelling levelling;

    void add_speeds(const Run& run, const Pool& pool, const Flow& flow) {
        // One fast MAC cell settles it, so a pool in motion costs little here.
        constexpr float fastest = restless_multiple * slow_top_speed;
        for (int mac = run.first; mac < run.end && top_squared_speed <= fastest * fastest; ++mac) {
            squared_speeds += flow.squared_speed[mac] * flow.atoms[mac];
            if (flow.atoms[mac] > largest_speck || pool.wet_macs == 0)
                top_squared_speed = std::max(top_squared_speed, flow.squared_speed[mac]);
        }
    }
    /// Its speed as a multiple of the most at which a pool is slow.
    float speed_in(const Pool& pool) const {
        const int atoms = std::max(1, pool.atoms + (pool.wet_macs > 0 ? atoms_of_rounding : 0));
        return std::max(std::sqrt(top_squared_speed) / slow_top_speed,
                        std::sqrt(squared_speeds / static_cast<float>(atoms)) / slow_speed);
    }
    /// Pools that have joined keep the least of their timers.
    void take_timer(const SleepTimer& old) {
        if (!std::exchange(has_timer, true)) timer = old;
        timer.ticks = std::min(timer.ticks, old.ticks);
        timer.nearly_slow_ticks = std::min(timer.nearly_slow_ticks, old.nearly_slow_ticks);
        is_stuck = shape != 0 && shape == old.shape;
    }
    /// Decides whether the pool is fast or restless, and resets its timer accordingly.
    void judge(const Pool& pool) {
        const float speed = speed_in(pool);
        is_fast = speed > 1;
        is_restless = !pool.is_crevice && (is_restless || pool.convects || pool.touches_awake_body ||
                                           !pool.touches_wall || (speed > restless_multiple && !is_stuck));
        if (is_restless) timer = {};
        if (is_fast && !is_stuck && !pool.is_crevice) timer.ticks = 0;
    }
};

std::vector<Sleep::Unrest> Sleep::measure(const MacGrid& grid, const Pools& pools, const Flow& flow) {
    std::vector<Unrest> unrest(pools.all.size());
    for (const Run& run : pools.runs) {
        Unrest& own = unrest[run.pool];
        const Segment& segment = grid.segment_of(run.first);
        if (!pools.all[run.pool].was_awake && !own.needs_levelling) {
            const LiquidChunk* record = world_.liquid.find(segment.tile->position);
            own.needs_levelling = record != nullptr && record->needs_levelling;
        }
        if (flow.is_asleep[run.first] > 0) continue;
        own.add_speeds(run, pools.all[run.pool], flow);
        if (pools.all[run.pool].atoms <= largest_puddle)
            for (const Mask row : segment.liquid)
                own.shape = Random(own.shape ^ (row & columns_in(run.blocks()))).bits();
        run.for_each(segment.has_hanging, [&](int mac) {
            if (flow.squared_speed[mac] > fastest_glug * fastest_glug) return;
            const bool is_held =
                pools.all[run.pool].touches_wall &&
                (grid.is_wet[mac] + flow.is_skin[mac] > 0 || grid.is(&Segment::touches_wall, mac));
            own.is_restless = glug(world_, grid, mac, is_held) || own.is_restless;
        });
    }
    for (const SleepTimer& timer : std::exchange(world_.liquid.timers, {}))
        if (const int pool = pool_at(tiles_, grid, pools, timer.cell); pool != none)
            unrest[pool].take_timer(timer);
    for (std::size_t index = 0; index < unrest.size(); ++index) unrest[index].judge(pools.all[index]);
    return unrest;
}

void Sleep::level(const MacGrid& grid, const Pools& pools, std::span<Unrest> unrest) {
    touched_.clear();
    if (world_.clock.tick % ticks_between_levellings != 0) return;
    for (std::size_t index = 0; index < unrest.size(); ++index)
        if (!pools.all[index].is_awake) unrest[index].is_levelled = unrest[index].needs_levelling;
    for (const Tile* tile : tiles_.wet())
        if (LiquidChunk* record = world_.liquid.find(tile->position)) record->needs_levelling = false;
    if (std::ranges::none_of(unrest, &Unrest::is_levelled)) return;
    level_surfaces(
        world_, tiles_, liquid_of(tiles_, grid, pools, [&](int pool) { return unrest[pool].is_levelled; }),
        touched_,
        [&](Point cell) -> Levelling& { return unrest[pool_at(tiles_, grid, pools, cell)].levelling; });
}

/// Notes how each chunk looks in which a pool has fallen asleep, or has been levelled in its sleep.
void Sleep::record_sleepers(const MacGrid& grid, const Pools& pools, std::span<const Unrest> unrest) {
    std::vector<Point> chunks;
    for (const Run& run : pools.runs) {
        const Unrest& own = unrest[run.pool];
        if (own.falls_asleep || (!pools.all[run.pool].is_awake && own.levelling.moves > 0))
            chunks.push_back(grid.segment_of(run.first).tile->position);
    }
    if (chunks.empty()) return;
    append(chunks, touched_);
    sort_and_drop_repeats(chunks, by_column);
    fresh_tiles_.clear();
    for (const Point position : chunks) {
        if (!world_.grid.holds_chunk(position)) continue;
        LiquidChunk& record = world_.liquid.claim(position);
        record.signature = signature_of(fresh_tiles_, fresh_tiles_.at(position));
        record.needs_levelling = true;
        world_.grid.mark_dirty(position * chunk_size);
    }
}

/// Whether a pool that is awake sleeps, is levelled or moves in this tick.
void Sleep::decide(Pool& pool, Unrest& own) const {
    assert(pool.is_awake);
    const int ticks = std::max(own.timer.ticks, own.timer.nearly_slow_ticks / slowing_of_timer);
    const float motionless =
        pool.is_shallow() || own.needs_levelling ? motionless_speed_in_levelling : motionless_speed;
    // A film has no swing to wait for, and neither has a pool that has not started to move.
    const bool is_inert = (pool.wet_macs == 0 && !own.is_fast) || pool.is_crevice ||
                          (!pool.was_awake && own.top_squared_speed < motionless * motionless);
    const int wait =
        is_inert ? 0 : least_wait + static_cast<int>(wait_per_cell * std::sqrt(static_cast<float>(pool.atoms)));
    // A puddle that is stuck would only undo its levelling, so it sleeps first.
    own.falls_asleep = !own.is_restless && ticks >= (own.is_fast && own.is_stuck ? wait : 2 * wait);
    own.is_levelled = !own.is_restless && !own.falls_asleep && ticks >= wait &&
                      world_.clock.tick % ticks_between_levellings == 0;
    // Levelling takes the place of advection, since both would move the same atoms.
    pool.moves = !own.falls_asleep && !own.is_levelled;
}

void Sleep::settle(const MacGrid& grid, Pools& pools, const Flow& flow) {
    std::vector<Unrest> unrest = measure(grid, pools, flow);
    for (std::size_t index = 0; index < unrest.size(); ++index)
        if (pools.all[index].is_awake) decide(pools.all[index], unrest[index]);
    if (std::ranges::any_of(unrest, &Unrest::falls_asleep)) {
        const std::vector<MaskSquare> stopped =
            liquid_of(tiles_, grid, pools, [&](int pool) { return unrest[pool].falls_asleep; });
        for (const Tile* tile : tiles_.wet())
            if (!is_clear(stopped[tile->index])) stop_atoms(world_.grid, *tile, stopped[tile->index]);
    }
    level(grid, pools, unrest);
    record_sleepers(grid, pools, unrest);

    for (std::size_t index = 0; index < unrest.size(); ++index) {
        const Pool& pool = pools.all[index];
        const Unrest& own = unrest[index];
        if (!pool.is_awake || own.falls_asleep || (own.is_restless && own.shape == 0)) continue;
        const int step = own.levelling.unevenness > most_unevenness ? 1 - ticks_between_levellings : 1;
        const auto advanced = [&](int ticks) { return own.is_restless ? 0 : std::max(0, ticks + step); };
        world_.liquid.timers.push_back(
            {grid.corner_of(pool.last_mac) +
                 place_in_block(highest_bit(grid.cells_of(&Segment::wet, pool.last_mac))),
             advanced(own.timer.ticks), advanced(own.timer.nearly_slow_ticks), own.shape});
    }
    // Liquid that is awake must be looked at in the next tick, even if it does not move in this one.
    for (const Tile* tile : tiles_.wet())
        if (!is_clear(tile->flowing)) world_.grid.mark_dirty(tile->origin());
}

}  // namespace scree::liquid
