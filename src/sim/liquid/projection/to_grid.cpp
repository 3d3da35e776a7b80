#include "sim/liquid/projection/flow.hpp"
#include "sim/liquid/tuning.hpp"
#include "sim/vector/targets.hpp"

// Highway includes this file again for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/liquid/projection/to_grid.cpp"
#include <hwy/foreach_target.h>

#include "sim/liquid/grid/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::liquid::HWY_NAMESPACE {
namespace {

using Integers = hn::RebindToSigned<WideLanes::Tag>;

/// The sums over the four columns of each block, plain and weighted by 1, 3, 5 and 7.
struct BlockSums {
    WideLanes::Vector plain;
    WideLanes::Vector weighted;
};

using Columns = std::array<int, chunk_size>;

HWY_INLINE BlockSums sum_blocks(const Columns& columns, int first_block) {
    std::array<hn::Vec<Integers>, block_size> each;
    hn::LoadInterleaved4(Integers(), &columns[std::size_t{block_size} * first_block], each[0], each[1], each[2],
                         each[3]);
    const auto plain = (each[0] + each[1]) + (each[2] + each[3]);
    const auto weighted = plain + hn::ShiftLeft<1>(each[1] + each[3]) + hn::ShiftLeft<2>(each[2] + each[3]);
    return {hn::ConvertTo(WideLanes::Tag(), plain), hn::ConvertTo(WideLanes::Tag(), weighted)};
}

/// Sums a 16-bit value of the atoms in each column of a segment: plain, and weighted by 1, 3, 5 and 7 by row.
/// It lies in a low plane and the high one after it.
HWY_INLINE void sum_rows(const Cells& cells, int low_plane, const Segment& segment, Columns& plain,
                         Columns* weighted = nullptr) {
    const std::uint8_t* low = cells.row(low_plane, segment.top);
    const auto* high = reinterpret_cast<const std::int8_t*>(cells.row(low_plane + 1, segment.top));
    for (int x = 0; x < chunk_size; x += WideLanes::count) {
        std::array<hn::Vec<Integers>, block_size> each;
        for (int row = 0; row < block_size; ++row) {
            const int at = row * chunk_size + x;
            const auto value =
                hn::PromoteTo(Integers(), hn::LoadU(hn::Rebind<std::uint8_t, Integers>(), low + at)) +
                hn::ShiftLeft<8>(
                    hn::PromoteTo(Integers(), hn::LoadU(hn::Rebind<std::int8_t, Integers>(), high + at)));
            each[row] = hn::IfThenElseZero(lanes_in(Integers(), segment.liquid[row] >> x), value);
        }
        const auto sum = (each[0] + each[1]) + (each[2] + each[3]);
        hn::StoreU(sum, Integers(), &plain[x]);
        if (weighted != nullptr)
            hn::StoreU(sum + hn::ShiftLeft<1>(each[1] + each[3]) + hn::ShiftLeft<2>(each[2] + each[3]),
                       Integers(), &(*weighted)[x]);
    }
}

/// An atom's weight toward a side falls linearly across the block: 7/8, 5/8, 3/8 and 1/8.
HWY_INLINE void sum_velocities(const Cells& cells, const Segment& segment, int first, Flow& flow) {
    Columns across;
    Columns downward;
    Columns downward_by_depth;
    sum_rows(cells, speed_x_low_plane, segment, across);
    sum_rows(cells, speed_y_low_plane, segment, downward, &downward_by_depth);
    const BlockCounts atoms(segment.liquid);
    std::array<BlockCounts, 2> moments;
    for (int row = 0; row < block_size; ++row) {
        moments[horizontal].add(segment.liquid[row] & 0xaaaa'aaaa'aaaa'aaaa, 2);
        moments[horizontal].add(segment.liquid[row] & 0xcccc'cccc'cccc'cccc, 4);
        moments[vertical].add(segment.liquid[row], 2 * static_cast<Mask>(row));
    }
    for_each_column(first, [&](auto lanes, int mac, int column) HWY_ATTR {
        const auto count = atoms.at(column);
        lanes.set(flow.atoms, mac, count);
        const std::array sums{
            sum_blocks(across, column),
            BlockSums{sum_blocks(downward, column).plain, sum_blocks(downward_by_depth, column).plain}};
        for (const Axis axis : axes) {
            const auto weight = (moments[axis].at(column) + count) * lanes(1.0F / 8);
            const auto momentum = sums[axis].plain * lanes(1.0F / Current::speed_units);
            const auto high_momentum = sums[axis].weighted * lanes(1.0F / (8 * Current::speed_units));
            lanes.set(flow.weights[high_side(axis)], mac, weight);
            lanes.set(flow.weights[low_side(axis)], mac, count - weight);
            lanes.set(flow.momenta[high_side(axis)], mac, high_momentum);
            lanes.set(flow.momenta[low_side(axis)], mac, momentum - high_momentum);
            lanes.set(flow.velocity[axis], mac, lanes.ratio(momentum, count));
        }
    });
}

/// Sums the masses of the liquid and of what it carries, and the liquid's `spread`.
HWY_INLINE void sum_materials(const World& world, const Cells& cells, const Segment& segment, int first,
                              Field& liquid_mass, Field& other_mass, Field& spreads) {
    for (Field* field : {&liquid_mass, &other_mass, &spreads})
        std::fill_n(&(*field)[first], segment_size, 0.0F);
    BlockRow left_over{};
    for (int row = 0; row < block_size; ++row)
        left_over[row] = segment.wet[row] & ~segment.tile->bubbles[segment.top + row];
    for (int start = 0; start < block_size; ++start) {
        while (left_over[start] != 0) {
            const MaterialId id = cells.material({lowest_bit(left_over[start]), segment.top + start});
            BlockCounts same;
            for (int row = start; row < block_size; ++row) {
                const Mask found =
                    left_over[row] & rows::equal_to(cells.row(material_plane, segment.top + row), id);
                left_over[row] &= ~found;
                same.add(found);
            }
            const Material& material = (*world.materials)[id];
            const bool is_liquid = world.materials->bands().is_liquid(id);
            for_each_column(first, [&](auto lanes, int mac, int column) HWY_ATTR {
                lanes.add(is_liquid ? liquid_mass : other_mass, mac, same.at(column) * lanes(material.mass()));
                if (is_liquid) lanes.add(spreads, mac, same.at(column) * lanes(material.spread.probability()));
            });
        }
    }
}

HWY_INLINE void weigh(const World& world, const Cells& cells, const Segment& segment, int first, Flow& flow) {
    Field& other_mass = flow.scratch[0];
    sum_materials(world, cells, segment, first, flow.density, other_mass, flow.viscosity);
    const bool has_heat = cells.has_any(heat_planes);
    Columns heats;
    if (has_heat) sum_rows(cells, heat_low_plane, segment, heats);
    const BlockCounts volumes(segment.wet);
    for_each_column(first, [&](auto lanes, int mac, int column) HWY_ATTR {
        const auto one = lanes(1);
        const auto atoms = lanes(flow.atoms, mac);
        auto mass = lanes(flow.density, mac);
        if (has_heat) {
            // Warm liquid is lighter. The law levels off smoothly, so that a hot melt still feels its own
            // differences.
            const auto expansion = lanes.ratio(
                sum_blocks(heats, column).plain * lanes(expansion_per_degree / heat_per_degree), atoms);
            mass = mass * (one - expansion / (one + hn::Abs(expansion) * lanes(1 / most_expansion)));
        }
        lanes.set(
            flow.density, mac,
            hn::Max(lanes(least_density), lanes.ratio(mass + lanes(other_mass, mac), volumes.at(column))));
        constexpr float least_spread = 1e-3F;
        const auto thickness =
            atoms / hn::Max(lanes(flow.viscosity, mac), hn::Max(atoms, one) * lanes(least_spread));
        lanes.set(flow.viscosity, mac, lanes(viscosity_scale) * hn::Max(lanes(0), thickness * thickness - one));
    });
}

void sum_segment(const World& world, const MacGrid& grid, int first, Flow& flow) {
    const Segment& segment = grid.segment_of(first);
    if (segment.has_wet == 0) {
        flow.for_each_sum([&](Field& field) HWY_ATTR { std::fill_n(&field[first], segment_size, 0.0F); });
        return;
    }
    const Cells& cells = world.grid.chunk(segment.tile->position).cells;
    sum_velocities(cells, segment, first, flow);
    weigh(world, cells, segment, first, flow);
}

}  // namespace
}  // namespace scree::liquid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree::liquid {

HWY_EXPORT(sum_segment);

void transfer_to_grid(const World& world, const Tiles& tiles, const MacGrid& grid, Flow& flow,
                      Workers& workers) {
    flow.for_each_sum([&](Field& field) { field.prepare(grid.size()); });
    flow.scratch[0].prepare(grid.size());
    workers.for_each(tiles.listed().size(), 3 * tiles_worth_sharing, [&](std::size_t index) {
        grid.for_each_segment(*tiles.listed()[index],
                              [&](int first) { HWY_DYNAMIC_DISPATCH(sum_segment)(world, grid, first, flow); });
    });
}

}  // namespace scree::liquid
#endif
