#include "sim/flow/belts.hpp"
#include "sim/flow/uptake.hpp"
#include "sim/vector/targets.hpp"

// Highway includes this file again for each vector target. The loops are left for the compiler to widen.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/flow/belts.cpp"
#include <hwy/foreach_target.h>

#include "sim/vector/rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

using flow::ByColumn;
using flow::wide_size;

HWY_INLINE ByColumn<std::int16_t> speeds_in(const Cells& cells, int low_plane, int y) {
    const std::uint8_t* low = cells.row(low_plane, y);
    const std::uint8_t* high = cells.row(low_plane + 1, y);
    ByColumn<std::int16_t> speeds;
    for (int x = 0; x < chunk_size; ++x) speeds[x] = static_cast<std::int16_t>(low[x] | high[x] << 8);
    return speeds;
}

HWY_INLINE ByColumn<int> sum_rows(const Cells& cells, int low_plane, int first, int count) {
    ByColumn<int> sums{};
    for (int y = first; y < first + count; ++y) {
        const ByColumn<std::int16_t> speeds = speeds_in(cells, low_plane, y);
        for (int x = 0; x < chunk_size; ++x) sums[x] += speeds[x];
    }
    return sums;
}

flow::BeltSums sum_belt_rows(const Cells& cells, int top) {
    constexpr int half = wide_size / 2;
    return {sum_rows(cells, speed_x_low_plane, top, wide_size), sum_rows(cells, speed_y_low_plane, top, half),
            sum_rows(cells, speed_y_low_plane, top + half, half)};
}

void accelerate_belt_rows(const Cells& cells, int low_plane, int top, const flow::BeltGains& gains,
                          flow::SpeedPlane& result) {
    for (int y = 0; y < wide_size; ++y) {
        const ByColumn<std::int16_t> speeds = speeds_in(cells, low_plane, top + y);
        std::int16_t* row = result.row(top + y);
        for (int x = 0; x < chunk_size; ++x)
            row[x] = static_cast<std::int16_t>(
                flow::Uptake::rounded_speed(static_cast<float>(speeds[x]) * gains.own_share[x] +
                                            gains.at_top[x] + gains.downward[x] * static_cast<float>(y)));
    }
}

void write_belt_rows(Cells& cells, int top, Mask columns, const flow::BeltSpeeds& speeds) {
    for (int y = 0; y < wide_size; ++y) {
        const auto write = [&](int plane, auto byte_at) HWY_ATTR {
            ByColumn<std::uint8_t> bytes;
            for (int x = 0; x < chunk_size; ++x) bytes[x] = static_cast<std::uint8_t>(byte_at(x));
            rows::swap_where(columns, cells.row_to_write(plane, top + y), bytes.data());
        };
        const ByColumn<std::int16_t>& across = speeds[0][y];
        const ByColumn<std::int16_t>& downward = speeds[1][y];
        write(speed_x_low_plane, [&](int x) { return across[x]; });
        write(speed_x_high_plane, [&](int x) { return across[x] >> 8; });
        write(speed_y_low_plane, [&](int x) { return downward[x]; });
        write(speed_y_high_plane, [&](int x) { return downward[x] >> 8; });
        write(heading_plane, [&](int x) { return (across[x] | downward[x]) != 0 ? in_current : 0; });
        for (const Plane plane : {lead_x_plane, lead_y_plane})
            rows::fill_where(columns, cells.row_to_write(plane, top + y), 0);
        rows::fill_where(columns, cells.row_to_write(fall_plane, top + y), fall::resting);
    }
}

}  // namespace
}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(sum_belt_rows);
HWY_EXPORT(accelerate_belt_rows);
HWY_EXPORT(write_belt_rows);

flow::BeltSums flow::sum_belt(const Cells& cells, int top) {
    return HWY_DYNAMIC_DISPATCH(sum_belt_rows)(cells, top);
}

void flow::accelerate_belt(const Cells& cells, int low_plane, int top, const BeltGains& gains,
                           SpeedPlane& speeds) {
    HWY_DYNAMIC_DISPATCH(accelerate_belt_rows)(cells, low_plane, top, gains, speeds);
}

void flow::write_belt(Cells& cells, int top, Mask columns, const BeltSpeeds& speeds) {
    HWY_DYNAMIC_DISPATCH(write_belt_rows)(cells, top, columns, speeds);
}

}  // namespace scree
#endif
