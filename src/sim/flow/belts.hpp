#pragma once

#include "sim/flow/board.hpp"

namespace scree::flow {

// A belt is a tile's rows that one row of wide nodes covers. Their speeds are worked on a whole row at a time,
// in code that is compiled for each vector target. `top` is a belt's first row.

template <class Value>
using ByColumn = std::array<Value, chunk_size>;

struct BeltSums {
    ByColumn<int> x;
    ByColumn<int> upper_y;
    ByColumn<int> lower_y;
};
BeltSums sum_belt(const Cells& cells, int top);

/// Along one axis: a speed is multiplied by the first, and gains the second, and the third for each row down.
struct BeltGains {
    ByColumn<float> own_share{};
    ByColumn<float> at_top{};
    ByColumn<float> downward{};
};
void accelerate_belt(const Cells& cells, int low_plane, int top, const BeltGains& gains, SpeedPlane& speeds);

/// By axis and row.
using BeltSpeeds = std::array<std::array<ByColumn<std::int16_t>, wide_size>, 2>;
/// Gives the atoms in these columns currents with no lead.
void write_belt(Cells& cells, int top, Mask columns, const BeltSpeeds& speeds);

}  // namespace scree::flow
