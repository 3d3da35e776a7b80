#include <numeric>

#include "sim/liquid/projection/pressure.hpp"
#include "sim/liquid/tuning.hpp"
#include "sim/vector/targets.hpp"

// Highway includes this file again for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/liquid/projection/assembly.cpp"
#include <hwy/foreach_target.h>

#include "sim/liquid/grid/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::liquid::HWY_NAMESPACE {
namespace {

void assemble(const MacGrid& grid, const Flow& flow, PoissonSystem& system, Field& guess) {
    const std::array sums{&system.diagonal, &system.grounding, &system.right_side, &system.to_left,
                          &system.to_above};
    prepare_all(sums, grid.size());
    const auto add_side = [&](auto lanes, int mac, Side side, int face, int other, auto add) HWY_ATTR {
        const auto aperture = lanes(grid.is_wet, mac) * lanes(grid.apertures, face);
        const auto weight = aperture * lanes(flow.lightness, face);
        const auto between_wet = weight * lanes(grid.is_wet, other);
        add(0, weight);
        add(1, weight - between_wet);
        add(2, lanes(-sign_of(side)) * aperture * lanes(flow.after, face));
        if (face < 2 * grid.size() && sign_of(side) < 0) add(side == left ? 3 : 4, between_wet);
    };
    for_each_segment(grid, [&](int first) HWY_ATTR {
        sum_over_sides(grid, first, sums, add_side, grid.segment_of(first).is_wet != 0);
        for_each_column(first, [&](auto lanes, int mac, int) HWY_ATTR {
            const auto is_wet = lanes(grid.is_wet, mac);
            const auto pressure = is_wet * lanes(flow.pressure, mac);
            lanes.set(guess, mac, pressure);
            lanes.add(system.diagonal, mac, is_wet * lanes(compressibility));
            lanes.add(system.grounding, mac, is_wet * lanes(compressibility));
            lanes.add(system.right_side, mac, pressure * lanes(compressibility));
        });
    });
}

/// Each column has its own sum, so that the vector width does not change the rounding.
float sum_errors(const MacGrid& grid, const Flow& flow) {
    alignas(64) std::array<float, segment_size> sums{};
    for_each_cell_in_order(grid, [&](auto lanes, int mac) HWY_ATTR {
        const auto across = lanes(flow.velocity[horizontal], mac);
        const auto downward = lanes(flow.velocity[vertical], mac);
        const auto error = lanes(tolerance * tolerance) + lanes(relative_tolerance * relative_tolerance) *
                                                              (across * across + downward * downward);
        float* sum = &sums[mac % segment_size];
        hn::Store(hn::Load(WideLanes::Tag(), sum) + lanes(grid.is_wet, mac) * error, WideLanes::Tag(), sum);
    });
    return std::accumulate(sums.begin(), sums.end(), tolerance * tolerance);
}

void take(const MacGrid& grid, const Field& solved, Flow& flow) {
    for_each_cell(grid, [&](auto lanes, int mac) HWY_ATTR {
        // Rounding can wreck a solve that is all but singular, and what comes out must be safe to store.
        const auto pressure = hn::IfThenElseZero(hn::Abs(lanes(solved, mac)) < lanes(largest_liquid_pressure),
                                                 lanes(solved, mac));
        lanes.set(flow.pressure, mac,
                  lanes.choose(lanes(flow.is_asleep, mac), lanes(flow.pressure, mac), pressure));
    });
}

void add_heads(const MacGrid& grid, const Flow& flow, Field& pressures) {
    pressures.prepare(grid.size());
    for_each_cell(grid, [&](auto lanes, int mac) HWY_ATTR {
        const auto counts =
            (lanes(1) - lanes(flow.is_asleep, mac) - lanes(grid.is_wet, mac)) * lanes(flow.is_resting, mac);
        const auto head = counts * (lanes(grid.depth, mac) - lanes(0.5F)) * lanes(flow.density, mac) *
                          lanes(gravity * block_size);
        const auto pressure =
            hn::Min(hn::Max(lanes(flow.pressure, mac) + head, lanes(-largest_liquid_pressure)),
                    lanes(largest_liquid_pressure));
        // Adding zero turns a negative zero, whose sign depends on the processor, into a plain one.
        lanes.set(pressures, mac, pressure + lanes(0));
    });
}

}  // namespace
}  // namespace scree::liquid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree::liquid {

HWY_EXPORT(assemble);
HWY_EXPORT(sum_errors);
HWY_EXPORT(take);
HWY_EXPORT(add_heads);

void assemble_grid(const MacGrid& grid, const Flow& flow, PoissonSystem& system, Field& guess) {
    HWY_DYNAMIC_DISPATCH(assemble)(grid, flow, system, guess);
    for (std::size_t index = 0; index < grid.sparse_faces.size(); ++index) {
        const auto [low, high, axis, width] = grid.sparse_faces[index];
        if (grid.is_wet[low] == 0 || grid.is_wet[high] == 0) continue;
        const float weight = grid.apertures[grid.sparse_face(index)] * flow.lightness[grid.sparse_face(index)];
        system.entries.push_back({low, high, weight});
        // The coarse levels lack this entry. A little of it keeps them from overshooting where it is the only
        // way out.
        constexpr float share_kept = 0.1F;
        for (const int mac : {low, high}) system.grounding[mac] += share_kept * weight;
    }
}

float sum_allowed_errors(const MacGrid& grid, const Flow& flow) {
    return HWY_DYNAMIC_DISPATCH(sum_errors)(grid, flow);
}

void take_solution(const MacGrid& grid, const Field& solved, Flow& flow) {
    HWY_DYNAMIC_DISPATCH(take)(grid, solved, flow);
}

void find_pressures_to_store(const MacGrid& grid, const Flow& flow, Field& pressures) {
    HWY_DYNAMIC_DISPATCH(add_heads)(grid, flow, pressures);
}

}  // namespace scree::liquid
#endif
