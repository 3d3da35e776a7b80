#include "sim/liquid/basin.hpp"

#include <algorithm>
#include <optional>
#include <ranges>

namespace scree {
namespace {

/// As far as a front can run in a tick.
constexpr int most_dry_columns = 12;
/// Ground that drops by more than this from one column to the next is a ledge to pour over.
constexpr int highest_step = 3;

/// A column with more than this on its way down is an emulsion, with no ground to run onto.
constexpr int most_droplets = 12;

bool has_waves(const Span& span) {
    return span.cover == Cover::Air || span.cover == Cover::Liquid;
}

MaterialId cover_of(const Span& span) {
    return span.cover == Cover::Liquid ? span.covered_by : empty_id;
}

/// Two spans share a surface if nothing solid hangs over the lower one, as it does outside a hole.
bool share_surface(const Mover& mover, const Span& left, const Span& right) {
    if (!has_waves(left) || !has_waves(right) || cover_of(left) != cover_of(right)) return false;
    if (left.over_drain || right.over_drain) return true;
    const Span& lower = left.top > right.top ? left : right;
    // Nor is it a trough if it is full of something on its way down.
    constexpr int most_drops = 3;
    int drops = 0;
    for (int y = std::min(left.top, right.top); y < lower.top; ++y) {
        const MaterialId id = mover.grid.material({lower.x, y});
        if (mover.bands.is_fixed(id)) return false;
        drops += mover.bands.is_airy(id) || id == cover_of(lower) ? -1 : 1;
    }
    return drops <= most_drops;
}

int next_in_basin(const Mover& mover, const Pool& pool, int index) {
    const Span& span = pool.spans[index];
    const int next = span.beside[1];
    return next >= 0 && pool.spans[next].beside[0] == index && share_surface(mover, span, pool.spans[next])
               ? next
               : -1;
}

/// The column that liquid would run into from `last`, if there is a way.
std::optional<Basin::Column> next_dry_column(const Mover& mover, const Basin& basin, const Basin::Column& last,
                                             int direction) {
    // Where two liquids meet side by side, each hangs in the other in droplets. The ground is under those.
    const bool submerged = basin.cover != empty_id;
    const auto is_open = [&](Point cell) {
        return basin.yields(mover, cell) || mover.is_in_motion(cell) || (submerged && mover.holds_liquid(cell));
    };
    Point cell{last.x + direction, std::min(last.top_cell().y, last.bottom)};
    if (!is_open(cell)) {
        --cell.y;
        if (!is_open(cell) || !is_open({last.x, cell.y})) return std::nullopt;
    }
    // Under another liquid the flow clings to any face, and only pours off a shelf.
    const bool on_shelf = mover.bands.is_fixed(mover.grid.material({last.x, last.bottom + 1}));
    for (int droplets = 0; is_open(cell + below); ++cell.y) {
        if (submerged && !basin.yields(mover, cell) && ++droplets > most_droplets) return std::nullopt;
        if (cell.y >= last.bottom + highest_step && (!submerged || (on_shelf && is_open({last.x, cell.y}))))
            return Basin::Column{.x = cell.x, .bottom = last.bottom + 1, .kind = Basin::Kind::Spillway};
    }
    Basin::Column column{.x = cell.x, .bottom = cell.y, .kind = Basin::Kind::Dry};
    while (submerged && mover.holds_liquid(column.top_cell() + above)) ++column.depth;
    if (column.depth > 0 && !is_open(column.top_cell() + above)) return std::nullopt;
    // Liquid that is dropping into a drain stands in the column all the same.
    const auto is_dropping = [&](Point at) { return mover.holds_liquid(at) && mover.is_in_motion(at); };
    for (int height = 1; !submerged && height <= last.depth && height - column.depth <= highest_step; ++height)
        if (is_dropping({column.x, column.bottom + 1 - height})) column.depth = height;
    return column;
}

void add_dry_columns(const Mover& mover, Basin& basin, int direction, int most) {
    for (int added = 0; added < most && basin.columns.back().kind != Basin::Kind::Spillway; ++added) {
        const std::optional<Basin::Column> next =
            next_dry_column(mover, basin, basin.columns.back(), direction);
        if (!next) return;
        basin.columns.push_back(*next);
    }
}

/// A bubble or a sinking grain ends a span, but is no reef for waves to break on: such a column counts
/// as deep as the one before it.
template <class Columns>
void bridge_inclusions(const Mover& mover, Columns&& columns) {
    const Basin::Column* previous = nullptr;
    for (Basin::Column& column : columns) {
        if (column.span != nullptr && previous != nullptr && previous->bottom > column.bottom) {
            const Point under{column.x, column.span->bottom + 1};
            const bool passing = mover.grid.material(under) < mover.liquid || mover.is_in_motion(under);
            if (passing) {
                column.depth += previous->bottom - column.bottom;
                column.bottom = previous->bottom;
            }
        }
        previous = column.span != nullptr ? &column : nullptr;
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
    std::vector<std::uint8_t> follows(count);
    for (int index = 0; index < count; ++index) {
        next[index] = next_in_basin(mover, pool, index);
        if (next[index] >= 0) follows[next[index]] = 1;
    }
    std::vector<int> firsts;
    for (int first = 0; first < count; ++first) {
        if (follows[first] != 0) continue;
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
    basin.columns.clear();
    int deepest = 0;
    for (int index = first; index >= 0 && pool.spans[index].basin == first; index = pool.spans[index].beside[1])
        deepest = std::max(deepest, basin.columns.emplace_back(wet_column(index)).depth);

    // A small puddle cannot run far, and an emulsion has thousands.
    const int reach = std::min(most_dry_columns, 2 + (static_cast<int>(basin.columns.size()) + deepest) / 6);
    std::ranges::reverse(basin.columns);
    add_dry_columns(mover, basin, -1, reach);
    std::ranges::reverse(basin.columns);
    add_dry_columns(mover, basin, 1, reach);
    bridge_inclusions(mover, basin.columns);
    bridge_inclusions(mover, std::views::reverse(basin.columns));
}

}  // namespace scree
