#include "sim/falling/columns.hpp"

#include <ranges>
#include <vector>

namespace scree {
namespace {

using Column = std::span<Chunk* const>;

void sweep(CellAccess& world, Column column) {
    auto next = column.rbegin();
    while (next != column.rend()) {
        // A sleeping chunk is swept too when the atoms under it move away, so that a stack falls as one.
        Mask vacated = 0;
        for (Chunk* chunk = *next; chunk != nullptr;) {
            if (next != column.rend() && chunk == *next) ++next;
            vacated = fall_in_chunk(world, *chunk, vacated);
            const Point upper = chunk->position + above;
            chunk = vacated != 0 && world.grid.holds_chunk(upper) ? world.grid.find_chunk(upper) : nullptr;
        }
    }
    for (Chunk* chunk : column) rise_in_chunk(world, *chunk);
}

}  // namespace

void sweep_columns(CellAccess& world, Workers& workers, std::span<Chunk* const> awake) {
    std::vector<Column> columns;
    for (std::size_t first = 0, end = 1; first < awake.size(); ++end) {
        if (end < awake.size() && awake[end]->position.x == awake[first]->position.x) continue;
        columns.push_back(awake.subspan(first, end - first));
        first = end;
    }
    constexpr std::size_t worth_sharing = 4;
    workers.for_each(columns.size(), worth_sharing, [&](std::size_t index) { sweep(world, columns[index]); });
}

}  // namespace scree
