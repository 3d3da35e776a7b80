#include "sim/liquid/grid/pools.hpp"
#include "scree/base/disjoint_sets.hpp"
#include "sim/liquid/tuning.hpp"
#include "sim/push_in_place.hpp"

namespace scree::liquid {
namespace {

void note_air(Pool& pool, AirId air, std::span<const gas::Pocket> pockets) {
    if (pockets[air].is_open) air = sky;
    pool.parts_airs = pool.parts_airs || (pool.air != none && pool.air != air);
    pool.meets_sky = pool.meets_sky || air == sky;
    pool.air = air;
}

/// Each MAC cell gets the number of its run, for now.
void find_runs(const MacGrid& grid, Pools& pools) {
    pools.runs.clear();
    pools.of_mac.assign(grid.size(), none);
    for (int first = segment_size; first < grid.size(); first += segment_size) {
        const Segment& segment = grid.segment_of(first);
        const Mask goes_on = segment.has_wet & segment.has_wet << 1 & segment.is_open[horizontal];
        for_each_bit(segment.has_wet & ~goes_on, [&](int column) {
            const Run run{first + column, first + column + 1 + std::countr_one(goes_on >> (column + 1))};
            run.fill(pools.of_mac, static_cast<int>(pools.runs.size()));
            push_in_place(pools.runs, run);
        });
    }
}

DisjointSets join_runs(const MacGrid& grid, const Pools& pools) {
    DisjointSets sets(pools.runs.size());
    const auto join = [&](int low, int high) {
        if (pools.of_mac[low] != none && pools.of_mac[high] != none)
            sets.unite(pools.of_mac[low], pools.of_mac[high]);
    };
    for (int first = segment_size; first < grid.first_layer_end; first += segment_size) {
        const Segment& segment = grid.segment_of(first);
        const Segment& upper = grid.segment_of(segment.above);
        if (has_bit(segment.is_open[horizontal], 0)) join(first - 1, first);
        const Mask joined = segment.has_wet & upper.has_wet & segment.is_open[vertical];
        // Two runs need be joined only where they first meet.
        const Mask repeated = joined << 1 & segment.is_open[horizontal] & upper.is_open[horizontal];
        for_each_bit(joined & ~repeated, [&](int column) { join(segment.above + column, first + column); });
    }
    for (const SparseFace& face : grid.sparse_faces) join(face.low, face.high);
    return sets;
}

void find_surface(const MacGrid& grid, std::vector<SurfaceFace>& surface) {
    surface.clear();
    const auto add = [&](int face, int low, int high) {
        surface.push_back(grid.is(&Segment::is_wet, low) ? SurfaceFace{face, low, high}
                                                         : SurfaceFace{face, high, low});
    };
    for (int first = segment_size; first < grid.first_layer_end; first += segment_size) {
        const Segment& segment = grid.segment_of(first);
        const Mask on_left = segment.is_wet << 1 | grid.segment_of(first - 1).is_wet >> (segment_size - 1);
        for_each_bit(segment.is_open[horizontal] & (segment.is_wet ^ on_left),
                     [&](int column) { add(first + column, first + column - 1, first + column); });
        for_each_bit(
            segment.is_open[vertical] & (segment.is_wet ^ grid.segment_of(segment.above).is_wet),
            [&](int column) { add(grid.size() + first + column, segment.above + column, first + column); });
    }
    for (std::size_t index = 0; index < grid.sparse_faces.size(); ++index)
        if (const SparseFace& face = grid.sparse_faces[index]; grid.is_wet[face.low] != grid.is_wet[face.high])
            add(grid.sparse_face(index), face.low, face.high);
}

void add_run(const MacGrid& grid, const Run& run, std::span<const gas::Pocket> pockets, Pool& pool) {
    const Segment& segment = grid.segment_of(run.first);
    const Mask blocks = run.blocks();
    assert(run.first < run.end && (blocks & ~segment.has_wet) == 0);
    const Mask columns = columns_in(blocks);
    if (run.first < grid.first_layer_end || pool.volume == 0) pool.last_mac = run.first;
    for (int row = 0; row < block_size; ++row) {
        pool.atoms += std::popcount(segment.liquid[row] & columns);
        pool.volume += std::popcount(segment.wet[row] & columns);
    }
    pool.wet_macs += std::popcount(segment.is_wet & blocks);
    pool.surface_macs += std::popcount(segment.has_air & blocks);
    pool.has_floor = pool.has_floor || (segment.has_floor & blocks) != 0;
    pool.touches_wall = pool.touches_wall || (segment.touches_wall & blocks) != 0;
    pool.was_awake = pool.was_awake || (segment.has_current & blocks) != 0;
    if (!pool.meets_sky || pool.volume < smallest_pressurized_pool)
        run.for_each(segment.has_air, [&](int mac) { note_air(pool, grid.air[mac], pockets); });
}

}  // namespace

void find_pools(MacGrid& grid, std::span<const gas::Pocket> pockets, Pools& pools,
                std::vector<SurfaceFace>& surface) {
    find_runs(grid, pools);
    DisjointSets sets = join_runs(grid, pools);
    pools.all.clear();
    for (int index = 0; Run & run : pools.runs) {
        const int root = sets.find(index);
        run.pool = root == index++ ? static_cast<int>(pools.all.size()) : pools.runs[root].pool;
        add_run(grid, run, pockets,
                run.pool == std::ssize(pools.all) ? pools.all.emplace_back() : pools.all[run.pool]);
        run.fill(pools.of_mac, run.pool);
    }
    find_surface(grid, surface);
    for (const SurfaceFace& each : surface) note_air(pools.of(each.wet), grid.air[each.dry], pockets);
    for (const Run& run : pools.runs) {
        Pool& pool = pools.all[run.pool];
        pool.is_crevice = pool.atoms == 0 || (pool.air == none && pool.volume < smallest_pressurized_pool);
        if (pool.volume >= smallest_pressurized_pool || pool.parts_airs || pool.is_crevice) continue;
        pool.wet_macs = 0;
        grid.segments[run.first / segment_size].is_wet &= ~run.blocks();
        run.fill(grid.is_wet, 0.0F);
        run.fill(grid.air, pool.air);
    }
}

}  // namespace scree::liquid
