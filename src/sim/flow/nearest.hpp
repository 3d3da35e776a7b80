#pragma once

#include <optional>
#include "scree/world/cells.hpp"

namespace scree::flow {

inline constexpr int window_middle = chunk_size / 2;

/// The way to the nearest cell within `reach` steps that is set in `window`, which gives the rows around the
/// start with that in their middle. `way` is -1 or 1, and settles ties.
std::optional<Point> nearest(int reach, int way, auto window) {
    std::optional<Point> best;
    const auto scan = [&](int y) {
        const Mask row = window(y);
        const int rightward = std::countr_zero(row >> window_middle);
        const int leftward = std::countl_zero(row << (window_middle - 1));
        const int distance = std::abs(y) + std::min(rightward, leftward);
        if (distance > reach) return;
        reach = distance - 1;
        best = {2 * rightward + way < 2 * leftward ? rightward : -leftward, y};
    };
    scan(0);
    for (int y = 1; y <= reach; ++y) {
        scan(y * way);
        scan(-y * way);
    }
    return best;
}

/// The same, in rows of one tray.
std::optional<Point> nearest_within(Point local, int reach, int way, auto row_at) {
    return nearest(reach, way, [&](int y) -> Mask {
        if (local.y + y < 0 || local.y + y > last_in_chunk) return 0;
        const Mask row = row_at(local.y + y);
        return local.x < window_middle ? row << (window_middle - local.x) : row >> (local.x - window_middle);
    });
}

}  // namespace scree::flow
