#include "sim/liquid/waves.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

namespace scree {
namespace {

using Kind = Basin::Kind;

/// A surface that rises faster than this, in cells a tick, throws spray.
constexpr int spraying_rise = 2;
constexpr int atoms_per_spray = 16;
/// Waves are slow to even out the last few cells, so up to this relief atoms also go from crest to trough.
constexpr int trickling_relief = 3;
constexpr int columns_per_trickle = 48;
constexpr float kept_when_stalled = 0.5F;

struct Extremes {
    std::size_t crest = 0;
    std::size_t trough = 0;
    int relief = 0;  ///< 1 if the surface is as level as whole atoms can be
};

/// The highest column that can give, and the lowest that can take. Of the dry columns only those next to
/// the liquid count: it has no way to the others but over them.
Extremes extremes_of(Mover& mover, const Basin& basin) {
    const auto& columns = basin.columns;
    const auto is_wet = [&](std::size_t i) {
        return i < columns.size() && columns[i].kind == Kind::Wet && columns[i].depth > 0;
    };
    const auto can_take = [&](Point cell) { return basin.yields(mover, cell) || mover.is_in_motion(cell); };
    Extremes extremes;
    std::optional<int> highest;
    std::optional<int> lowest;
    // The first of equals wins, so the search starts from either end.
    const bool from_right = mover.dice.one_in(2);
    for (std::size_t n = 0; n < columns.size(); ++n) {
        const std::size_t i = from_right ? columns.size() - 1 - n : n;
        const Point top = columns[i].top_cell();
        if (top.y < highest.value_or(INT32_MAX) && is_wet(i) && columns[i].can_give(mover)) {
            highest = top.y;
            extremes.crest = i;
        }
        if (top.y > lowest.value_or(INT32_MIN) && (is_wet(i) || is_wet(i - 1) || is_wet(i + 1)) &&
            can_take(top + above)) {
            lowest = top.y;
            extremes.trough = i;
        }
    }
    if (highest && lowest) extremes.relief = std::max(0, *lowest - *highest);
    return extremes;
}

void trickle(Mover& mover, Basin& basin) {
    const float rate =
        (0.25F + static_cast<float>(basin.columns.size()) / columns_per_trickle) * mover.fluidity;
    for (int left = mover.dice.round(rate); left > 0; --left) {
        const Extremes extremes = extremes_of(mover, basin);
        Basin::Column& crest = basin.columns[extremes.crest];
        Basin::Column& trough = basin.columns[extremes.trough];
        const Point to = trough.top_cell() + above;
        if (extremes.relief <= 1 || !basin.yields(mover, to)) return;
        mover.move(crest.top_cell(), to);
        --crest.depth;
        if (trough.kind != Kind::Spillway) ++trough.depth;
    }
}

}  // namespace

void Waves::run(Mover& mover, Basin& basin) {
    if (basin.columns.size() < 2) return;
    const Extremes extremes = extremes_of(mover, basin);
    lay_out(mover, basin);
    resume_currents(basin, mover.liquid);
    if (extremes.relief <= 1 && water_.is_still()) return;

    for (const std::size_t index : {extremes.crest, extremes.trough})
        if (basin.columns[index].depth > 0) mover.grid.mark_dirty(basin.columns[index].top_cell());
    water_.advance(static_cast<float>(extremes.relief));
    const bool stalled = shift_atoms(mover, basin) == 0;
    // A flow that moves no atom on a level surface is pushing at something that the equations cannot see.
    if (stalled && extremes.relief <= 1)
        for (float& speed : water_.speed) speed *= kept_when_stalled;
    keep_currents(basin, mover.liquid);
    if (stalled || extremes.relief <= trickling_relief) trickle(mover, basin);
    for (const Basin::Column& column : basin.columns)
        if (column.span != nullptr) column.span->top = column.top_cell().y;
}

void Waves::lay_out(const Mover& mover, const Basin& basin) {
    water_.reset(basin.columns.size());
    water_.fluidity = mover.fluidity;
    // Liquids of nearly one density would part too slowly to watch.
    constexpr double least_pull = 0.25;
    const double buoyancy = mover.materials[basin.cover].density / mover.materials[mover.liquid].density;
    water_.pull = gravity * static_cast<float>(std::max(1 - buoyancy, least_pull));

    water_.open_ends = {basin.columns.front().kind == Kind::Spillway,
                        basin.columns.back().kind == Kind::Spillway};

    // What goes over a ledge never comes back, as if into a pit too deep to fill.
    constexpr int pit = 1024;
    const int datum = basin.columns.front().bottom;
    for (std::size_t i = 0; i < basin.columns.size(); ++i) {
        const Basin::Column& column = basin.columns[i];
        water_.bed[i] = static_cast<float>(datum - column.bottom - (column.kind == Kind::Spillway ? pit : 0));
        water_.depth[i] = static_cast<float>(column.depth);
    }
}

void Waves::resume_currents(const Basin& basin, MaterialId liquid) {
    // The local rules may have moved the surface a little since a current was stored.
    constexpr int slack = 3;
    auto current = std::ranges::lower_bound(old_currents_, basin.columns.front().x, {},
                                            [](const Current& each) { return each.surface.x; });

    for (std::size_t i = 0; i < basin.columns.size(); ++i) {
        const Basin::Column& column = basin.columns[i];
        const Current* found = nullptr;
        for (; current != old_currents_.end() && current->surface.x <= column.x; ++current) {
            const int y = current->surface.y;
            if (current->liquid == liquid && y >= column.top_cell().y - slack && y <= column.bottom + slack)
                found = &*current;
        }
        if (found == nullptr) continue;
        water_.depth[i] = std::max(0.0F, water_.depth[i] + found->spare);
        if (i + 1 == basin.columns.size()) continue;
        // When something sinks out of the way, the side opens up; at the old speed it would gain momentum.
        const float share = (found->opening + slack) / std::max(found->opening + slack, water_.opening(i + 1));
        water_.speed[i + 1] = found->speed * share;
    }
}

int Waves::shift_atoms(Mover& mover, Basin& basin) {
    auto& columns = basin.columns;
    int total = 0;
    for (const Basin::Column& column : columns) total += column.depth;
    water_.round_depths(total, wanted_);

    // Pairing givers and takers in order moves each atom the shortest way. Whoever comes last may be left
    // out, so the order starts from either end.
    const bool from_right = mover.dice.one_in(2);
    const auto nth = [&](std::size_t n) { return from_right ? columns.size() - 1 - n : n; };
    const auto has_spare = [&](std::size_t i) {
        return columns[i].depth > wanted_[i] && columns[i].can_give(mover);
    };
    int moved = 0;
    for (std::size_t takers = 0, givers = 0; takers < columns.size(); ++takers) {
        for (const std::size_t taker = nth(takers); columns[taker].depth < wanted_[taker]; ++moved) {
            while (givers < columns.size() && !has_spare(nth(givers))) ++givers;
            if (givers == columns.size()) return moved;
            Basin::Column& giver = columns[nth(givers)];
            const bool spills = columns[taker].kind == Kind::Spillway;
            if (!(spills ? spill(mover, basin, taker, giver.top_cell())
                         : heap(mover, basin, taker, giver.top_cell())))
                break;
            --giver.depth;
        }
    }
    return moved;
}

/// Sends one atom over a ledge, from somewhere in the height of the flow.
bool Waves::spill(Mover& mover, const Basin& basin, std::size_t index, Point from) {
    const Basin::Column& brink = basin.columns[index == 0 ? 1 : index - 1];
    const Point lip = basin.columns[index].top_cell() + above * 2;
    const Point cell = lip + above * mover.dice.pick(std::max(1, lip.y - brink.top_cell().y + 1));
    const float speed = water_.speed[index] + water_.speed[index + 1];
    const bool free = basin.yields(mover, cell);
    // A particle passes what is already falling there, which would otherwise dam the flow.
    const bool flies = basin.cover == empty_id && mover.can_fling() &&
                       (free ? std::abs(speed) > 0.5F : mover.is_in_motion(cell));
    if (flies)
        mover.fling(from, cell, {speed * mover.dice.between(0.85F, 1.1F), 0});
    else if (free)
        mover.move(from, cell, basin.cover == empty_id ? fall::slowest : fall::resting);
    else
        return false;
    let_go(index);
    return true;
}

/// Puts one atom on a column, or throws it up as spray if the column is rising fast.
bool Waves::heap(Mover& mover, Basin& basin, std::size_t index, Point from) {
    Basin::Column& column = basin.columns[index];
    Point cell = column.top_cell() + above;
    // The rising surface takes in whatever drops it meets, and lifts a grain that floats on it.
    for (; mover.holds_liquid(cell); --cell.y) {
        if (mover.is_in_motion(cell)) mover.move(cell, cell);
        ++column.depth;
        ++wanted_[index];
        water_.depth[index] += 1;
    }
    const bool in_air = basin.cover == empty_id;
    if (in_air && mover.bands.is_loose(mover.grid.material(cell)) && basin.yields(mover, cell + above))
        mover.move(cell, cell + above);
    if (!basin.yields(mover, cell)) {
        // It has met a ceiling, which stops the flow as a wall would.
        water_.speed[index] = water_.speed[index + 1] = 0;
        return false;
    }

    const int rise = std::min(wanted_[index] - column.depth, 3 * spraying_rise);
    if (in_air && rise >= spraying_rise && mover.can_fling() && mover.dice.one_in(atoms_per_spray)) {
        const float speed = water_.speed[index] + water_.speed[index + 1];
        const float lift = static_cast<float>(rise) * mover.dice.between(0.3F, 0.9F);
        mover.fling(from, cell, {speed * mover.dice.between(0.3F, 0.7F), -lift});
        let_go(index);
        return true;
    }
    mover.move(from, cell);
    ++column.depth;
    return true;
}

/// An atom that a column was due has left the basin instead.
void Waves::let_go(std::size_t index) {
    --wanted_[index];
    water_.depth[index] -= 1;
}

void Waves::keep_currents(const Basin& basin, MaterialId liquid) {
    for (std::size_t i = 0; i < basin.columns.size(); ++i) {
        const Basin::Column& column = basin.columns[i];
        const Current current{
            .surface = column.top_cell(),
            .speed = water_.speed[i + 1],
            .opening = i + 1 < basin.columns.size() ? water_.opening(i + 1) : 0,
            .spare = std::clamp(water_.depth[i] - static_cast<float>(column.depth), -1.0F, 1.0F),
            .liquid = liquid};
        if (current.speed != 0 || current.spare != 0) new_currents_.push_back(current);
    }
}

std::vector<Current> Waves::take_currents() {
    const auto column_of = [](const Current& current) { return current.surface.x; };
    if (std::ranges::is_sorted(new_currents_, {}, column_of)) return std::move(new_currents_);
    // A counting sort, since there are few columns and may be many currents in each.
    const auto [first, last] = std::ranges::minmax(new_currents_, {}, column_of);
    std::vector<int> places(column_of(last) - column_of(first) + 2);
    for (const Current& current : new_currents_) ++places[column_of(current) - column_of(first) + 1];
    std::partial_sum(places.begin(), places.end(), places.begin());
    std::vector<Current> sorted(new_currents_.size());
    for (const Current& current : new_currents_)
        sorted[places[column_of(current) - column_of(first)]++] = current;
    return sorted;
}

}  // namespace scree
