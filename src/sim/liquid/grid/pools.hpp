#pragma once

#include "sim/gas/pockets.hpp"
#include "sim/liquid/grid/mac_grid.hpp"

namespace scree::liquid {

/// Liquid that is connected through open faces. A pool sleeps and wakes as a whole.
struct Pool {
    int last_mac = 0;  ///< one of its lowest MAC cells
    int atoms = 0;     ///< of liquid
    int volume = 0;    ///< with what it carries
    int wet_macs = 0;
    int surface_macs = 0;    ///< wet or dry; they have air
    bool has_floor = false;  ///< so it is not in free fall
    bool touches_wall = false;
    AirId air = none;         ///< one of the spaces of air that it meets
    bool parts_airs = false;  ///< it meets more than one
    bool meets_sky = false;
    bool is_crevice = false;  ///< it is small and has no air, or has no liquid

    bool was_awake = false;
    bool convects = false;  ///< heat or a heavier liquid is overturning it
    bool touches_awake_body = false;
    bool is_awake = false;  ///< so it is solved in this tick
    bool moves = false;     ///< it is advected in this tick

    /// It is hardly deeper than a block.
    bool is_shallow() const { return wet_macs > 0 && atoms < block_area * surface_macs; }
};

/// MAC cells of one segment that follow one another in one pool.
struct Run {
    int first = 0;
    int end = 0;
    int pool = 0;

    /// A bit for each, by its column.
    Mask blocks() const { return bit_range(first % segment_size, (end - 1) % segment_size); }
    /// Sets its MAC cells to a value. A loop of fixed length becomes a few vector operations, with no branch.
    template <class Values, class Value>
    void fill(Values& values, Value value) const {
        Value* segment = &values[first & -segment_size];
        const int from = first % segment_size;
        const int to = from + end - first;
#pragma GCC unroll 1
        for (int column = 0; column < segment_size; ++column) {
            const Value old = segment[column];
            segment[column] = column >= from && column < to ? value : old;
        }
    }
    /// Calls `visit` with those of its MAC cells that are in a mask of its segment.
    void for_each(Mask chosen, auto visit) const {
        for_each_bit(chosen & blocks(), [&](int column) { visit((first & -segment_size) + column); });
    }
};

struct Pools {
    std::vector<Pool> all;
    std::vector<Run> runs;    ///< in order; they cover the MAC cells that have something wet
    std::vector<int> of_mac;  ///< `none` where there is nothing wet

    Pool& of(int mac) { return all[of_mac[mac]]; }
    const Pool& of(int mac) const { return all[of_mac[mac]]; }
};

/// A face between a wet MAC cell and a dry one.
struct SurfaceFace {
    int face = 0;
    int wet = 0;
    int dry = 0;
};

/// Finds the pools and the faces of their free surfaces. It makes the smallest pools dry.
void find_pools(MacGrid& grid, std::span<const gas::Pocket> pockets, Pools& pools,
                std::vector<SurfaceFace>& surface);

}  // namespace scree::liquid
