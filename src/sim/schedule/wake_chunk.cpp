#include "sim/schedule/wake.hpp"
#include "sim/vector/targets.hpp"

// Highway includes this file again for each vector target. The loops are left for the compiler to vectorize.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/schedule/wake_chunk.cpp"
#include <hwy/foreach_target.h>

#include "sim/vector/rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

/// Dilates the dirty cells in and around a chunk into its awake cells. It reads the neighbors and writes only
/// this chunk, so jobs cannot conflict.
void wake_rows(const Grid& grid, Chunk& chunk) {
    const auto beside = [&](int dx, int dy) -> const Chunk& {
        return grid.chunk(chunk.position + Point{dx, dy});
    };
    const auto edge_row = [&](int dy, int y) {
        return widen(wake_radius, beside(-1, dy).dirty[y], beside(0, dy).dirty[y], beside(1, dy).dirty[y]);
    };
    const Chunk& left = beside(-1, 0);
    const Chunk& right = beside(1, 0);

    std::array<Mask, chunk_size + 2> wide{};
    wide.front() = edge_row(-1, last_in_chunk);
    wide.back() = edge_row(1, 0);
    if (left.is_dirty() || chunk.is_dirty() || right.is_dirty())
        for (int y = 0; y < chunk_size; ++y)
            wide[y + 1] = widen(wake_radius, left.dirty[y], chunk.dirty[y], right.dirty[y]);
    for (int y = 0; y < chunk_size; ++y) chunk.awake[y] = wide[y] | wide[y + 1] | wide[y + 2];

    std::array<std::uint8_t, chunk_size> is_awake;
    for (int y = 0; y < chunk_size; ++y) is_awake[y] = chunk.awake[y] != 0 ? 1 : 0;
    chunk.awake_rows = rows::equal_to(is_awake.data(), 1);
    chunk.heated_rows =
        chunk.awake_rows | left.conducting_rows | right.conducting_rows |
        widen(1, beside(0, -1).conducting_rows, chunk.conducting_rows, beside(0, 1).conducting_rows);
}

}  // namespace
}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(wake_rows);

void wake_chunk(const Grid& grid, Chunk& chunk) {
    HWY_DYNAMIC_DISPATCH(wake_rows)(grid, chunk);
}

}  // namespace scree
#endif
