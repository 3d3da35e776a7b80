#include "sim/liquid/basin.hpp"

#include <algorithm>

namespace scree {
namespace {

/// As far as a front can run in a tick.
constexpr int most_dry_columns = 10;
/// Ground that drops by more than this from one column to the next is a ledge to pour over.
constexpr int highest_step = 3;

bool has_waves(const Span& span) {
    return span.cover == Cover::Air || span.cover == Cover::Liquid;
}

MaterialId cover_of(const Span& span) {
    return span.cover == Cover::Liquid ? span.covered_by : empty_id;
}

/// Two spans share a surface if nothing solid hangs over the lower one, as it does outside a hole.
bool share_surface(const Mover& mover, const Span& left, const Span& right) {
    if (!has_waves(left) || !has_waves(right) || cover_of(left) != cover_of(right)) return false;
    const Span& lower = left.top > right.top ? left : right;
    for (int y = std::min(left.top, right.top); y < lower.top; ++y)
        if (mover.bands.is_fixed(mover.grid.material({lower.x, y}))) return false;
    return true;
}

int next_in_basin(const Mover& mover, const Pool& pool, int index) {
    const Span& span = pool.spans[index];
    const int next = span.beside[1];
    return next >= 0 && pool.spans[next].beside[0] == index && share_surface(mover, span, pool.spans[next])
               ? next
               : -1;
}

/// Follows the ground outward from the last column.
void add_dry_columns(const Mover& mover, Basin& basin, int direction) {
    const auto yields = [&](Point cell) { return basin.yields(mover, cell); };
    for (int added = 0; added < most_dry_columns; ++added) {
        const Basin::Column last = basin.columns.back();
        Point cell{last.x + direction, std::min(last.top_cell().y, last.bottom)};
        if (!yields(cell)) {
            const bool steps_up = yields(cell + above) && yields({last.x, cell.y - 1});
            if (!steps_up) return;
            --cell.y;
        }
        while (cell.y <= last.bottom + highest_step && yields(cell + below)) ++cell.y;
        if (cell.y > last.bottom + highest_step) {
            basin.columns.push_back({.x = cell.x, .bottom = last.bottom + 1, .kind = Basin::Kind::Spillway});
            return;
        }
        basin.columns.push_back({.x = cell.x, .bottom = cell.y, .kind = Basin::Kind::Dry});
    }
}

}  // namespace

std::vector<int> link_basins(const Mover& mover, const Pool& pool) {
    // A pool that fills its vessel has no surface but its top, which becomes one as soon as it drops.
    const int highest = std::ranges::min(pool.spans, {}, &Span::top).top;
    for (Span& span : pool.spans)
        if (span.cover == Cover::Lid && span.top == highest) span.cover = Cover::Air;

    const int count = static_cast<int>(pool.spans.size());
    std::vector<int> next(count);
    std::vector<bool> follows(count);
    for (int index = 0; index < count; ++index) {
        next[index] = next_in_basin(mover, pool, index);
        if (next[index] >= 0) follows[next[index]] = true;
    }
    std::vector<int> firsts;
    for (int first = 0; first < count; ++first) {
        if (follows[first]) continue;
        for (int index = first; index >= 0; index = next[index]) pool.spans[index].basin = first;
        if (has_waves(pool.spans[first])) firsts.push_back(first);
    }
    return firsts;
}

void survey_basin(const Mover& mover, const Pool& pool, int first, Basin& basin) {
    const auto wet_column = [&](int index) {
        Span& span = pool.spans[index];
        return Basin::Column{span.x, span.bottom, span.depth(), Basin::Kind::Wet, &span};
    };
    basin.cover = cover_of(pool.spans[first]);
    basin.columns.assign(1, wet_column(first));
    add_dry_columns(mover, basin, -1);
    std::ranges::reverse(basin.columns);
    for (int index = pool.spans[first].beside[1]; index >= 0 && pool.spans[index].basin == first;
         index = pool.spans[index].beside[1]) {
        basin.columns.push_back(wet_column(index));
    }
    add_dry_columns(mover, basin, 1);
}

}  // namespace scree
