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

/// Chooses the liquid in each row of the blocks of one vector. A block's four bytes of one row share a lane.
using LiquidCells = std::array<CellMask<Integers>, block_size>;

HWY_INLINE LiquidCells liquid_from(const Segment& segment, int column) {
    const auto row = [&](int y)
                         HWY_ATTR { return CellMask<Integers>(segment.liquid[y] >> block_size * column); };
    return {row(0), row(1), row(2), row(3)};
}

/// The sums of a value over the cells of each block: plain, and weighted by 1, 3, 5 and 7 along one axis.
template <class Vector>
struct BlockSums {
    Vector plain;
    Vector weighted;
};

/// Sums the bytes that `bytes_in(row)` gives for the four rows of some blocks. They are added two at a time.
template <class BytesIn>
HWY_INLINE BlockSums<hn::Vec<Integers>> sum_bytes(Axis axis, BytesIn bytes_in) {
    const auto low = [](auto pairs) HWY_ATTR { return hn::And(pairs, hn::Set(Integers(), UINT16_MAX)); };
    const auto high = [](auto pairs) HWY_ATTR { return hn::ShiftRight<16>(pairs); };
    const auto alternate = hn::Set(Integers(), 0x00ff'00ff);
    auto even = hn::Zero(Integers());
    auto odd = even;
    auto running = even;
#pragma GCC unroll 4
    for (int row = block_size - 1; row >= 0; --row) {
        const auto bytes = bytes_in(row);
        even = even + hn::And(bytes, alternate);
        odd = odd + hn::And(hn::ShiftRight<8>(bytes), alternate);
        running = running + (even + odd);
    }
    const auto plain = low(even + odd) + high(even + odd);
    if (axis == vertical) return {plain, hn::ShiftLeft<1>(low(running) + high(running)) - plain};
    return {plain, plain + hn::ShiftLeft<1>(low(odd) + high(odd)) + hn::ShiftLeft<2>(high(even + odd))};
}

/// The same for a signed 16-bit value of the liquid, which lies in a low plane and the high one after it.
HWY_INLINE BlockSums<WideLanes::Vector> sum_values(const Cells& cells, int low_plane, Point corner,
                                                   const LiquidCells& liquid, Axis axis) {
    constexpr int sign = 0x80;
    const auto sum_plane = [&](int plane, std::uint32_t flip) HWY_ATTR {
        const std::uint8_t* first = cells.row(plane, corner.y) + corner.x;
        return sum_bytes(axis, [&](int row) HWY_ATTR {
            return hn::Xor(liquid[row].keep(load_cells(Integers(), first + std::size_t{chunk_size} * row)),
                           hn::Set(Integers(), static_cast<int>(flip * 0x0101'0101U)));
        });
    };
    const auto low = sum_plane(low_plane, 0);
    const auto high = sum_plane(low_plane + 1, sign);
    const auto join = [](auto low_sum, auto high_sum, int weights) HWY_ATTR {
        return hn::ConvertTo(WideLanes::Tag(),
                             low_sum + hn::ShiftLeft<8>(high_sum - hn::Set(Integers(), sign * weights)));
    };
    return {join(low.plain, high.plain, block_area),
            join(low.weighted, high.weighted, block_size * block_area)};
}

/// An atom's weight toward a side falls linearly across the block: 7/8, 5/8, 3/8 and 1/8.
HWY_INLINE void sum_velocities(const Cells& cells, const Segment& segment, int first, Flow& flow) {
    for_each_column(first, [&](auto lanes, int mac, int column) HWY_ATTR {
        const LiquidCells liquid = liquid_from(segment, column);
        // Summing ones counts the atoms, and their weights.
        const auto ones = [&](int row) HWY_ATTR { return liquid[row].keep(hn::Set(Integers(), 0x0101'0101)); };
#pragma GCC unroll 2
        for (const Axis axis : axes) {
            const auto atoms = sum_bytes(axis, ones);
            const auto sums = sum_values(cells, axis == vertical ? speed_y_low_plane : speed_x_low_plane,
                                         {block_size * column, segment.top}, liquid, axis);
            const auto count = hn::ConvertTo(WideLanes::Tag(), atoms.plain);
            const auto weight = hn::ConvertTo(WideLanes::Tag(), atoms.weighted) * lanes(1.0F / 8);
            const auto momentum = sums.plain * lanes(1.0F / Current::speed_units);
            const auto high_momentum = sums.weighted * lanes(1.0F / (8 * Current::speed_units));
            lanes.set(flow.atoms, mac, count);
            lanes.set(flow.weights[high_side(axis)], mac, weight);
            lanes.set(flow.weights[low_side(axis)], mac, count - weight);
            lanes.set(flow.momenta[high_side(axis)], mac, high_momentum);
            lanes.set(flow.momenta[low_side(axis)], mac, momentum - high_momentum);
            lanes.set(flow.velocity[axis], mac, lanes.ratio(momentum, count));
        }
    });
}

/// Sums the masses of the liquid and of what it carries, and the liquid's `spread`.
HWY_INLINE void sum_materials(const Matter& matter, const Cells& cells, const Segment& segment, int first,
                              Field& liquid_mass, Field& other_mass, Field& spreads) {
    for (Field* field : {&liquid_mass, &other_mass, &spreads})
        std::fill_n(&(*field)[first], segment_size, 0.0F);
    BlockRow left_over{};
    for (int row = 0; row < block_size; ++row)
        left_over[row] = segment.wet[row] & ~segment.tile->bubbles[segment.top + row];
    for (int start = 0; start < block_size; ++start) {
        while (left_over[start] != 0) {
            const MaterialId id = cells.material({lowest_bit(left_over[start]), segment.top + start});
            BlockRow found;
            for (int row = 0; row < block_size; ++row) {
                found[row] = left_over[row] & rows::equal_to(cells.row(material_plane, segment.top + row), id);
                left_over[row] &= ~found[row];
            }
            const BlockCounts same(found);
            const Material& material = (*matter.materials)[id];
            const bool is_liquid = matter.materials->bands().is_liquid(id);
            for_each_column(first, [&](auto lanes, int mac, int column) HWY_ATTR {
                lanes.add(is_liquid ? liquid_mass : other_mass, mac, same.at(column) * lanes(material.mass()));
                if (is_liquid) lanes.add(spreads, mac, same.at(column) * lanes(material.spread.probability()));
            });
        }
    }
}

HWY_INLINE void weigh(const Matter& matter, const Cells& cells, const Segment& segment, int first, Flow& flow) {
    Field& other_mass = flow.scratch[0];
    sum_materials(matter, cells, segment, first, flow.density, other_mass, flow.viscosity);
    const bool has_heat = cells.has_any(heat_planes);
    const BlockCounts volumes(segment.wet);
    for_each_column(first, [&](auto lanes, int mac, int column) HWY_ATTR {
        const auto one = lanes(1);
        const auto atoms = lanes(flow.atoms, mac);
        auto mass = lanes(flow.density, mac);
        if (has_heat) {
            // Warm liquid is lighter. The law levels off smoothly, so that a hot melt still feels its own
            // differences.
            const auto heats = sum_values(cells, heat_low_plane, {block_size * column, segment.top},
                                          liquid_from(segment, column), vertical);
            const auto expansion =
                lanes.ratio(heats.plain * lanes(expansion_per_degree / heat_per_degree), atoms);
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

HWY_INLINE void sum_segment(const Matter& matter, const MacGrid& grid, int first, Flow& flow) {
    const Segment& segment = grid.segment_of(first);
    const auto clear = [&](Field& field) HWY_ATTR { std::fill_n(&field[first], segment_size, 0.0F); };
    flow.for_each_partly_written_field(clear);
    if (first < flow.end_of_rare_values) flow.for_each_rarely_written_field(clear);
    if (segment.has_wet == 0) return flow.for_each_sum(clear);
    const Cells& cells = matter.grid.chunk(segment.tile->position).cells;
    sum_velocities(cells, segment, first, flow);
    weigh(matter, cells, segment, first, flow);
}

void sum_segments(const Matter& matter, const MacGrid& grid, Flow& flow) {
    const auto prepare = [&](Field& field) HWY_ATTR { field.prepare(grid.size()); };
    flow.for_each_sum(prepare);
    flow.for_each_partly_written_field(prepare);
    flow.for_each_rarely_written_field([&](Field& field) HWY_ATTR {
        field.prepare(grid.size());
        if (flow.end_of_rare_values > grid.size()) field.clear(grid.size(), flow.end_of_rare_values);
    });
    prepare(flow.scratch[0]);
    for_each_segment(grid, [&](int first) HWY_ATTR { sum_segment(matter, grid, first, flow); });
    flow.end_of_rare_values = 0;
}

}  // namespace
}  // namespace scree::liquid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree::liquid {

HWY_EXPORT(sum_segments);

void transfer_to_grid(const Matter& matter, const MacGrid& grid, Flow& flow) {
    HWY_DYNAMIC_DISPATCH(sum_segments)(matter, grid, flow);
}

}  // namespace scree::liquid
#endif
