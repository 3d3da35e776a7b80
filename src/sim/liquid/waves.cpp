#include "sim/liquid/waves.hpp"

#include <algorithm>

namespace scree {
namespace {

using Kind = Basin::Kind;

/// A level basin comes to rest below this speed, in cells a tick.
constexpr float stillness = 0.03F;
/// A surface that rises faster than this, in cells a tick, throws spray.
constexpr int spraying_rise = 3;
/// Waves are slow to even out the last few cells, so up to this relief atoms also go from crest to trough.
constexpr int trickling_relief = 3;
constexpr int columns_per_trickle = 48;

struct Extremes {
    std::size_t crest = 0;
    std::size_t trough = 0;
    int relief = 0;  ///< 1 if the surface is as level as whole atoms can be
};

/// Of the dry columns only those next to the liquid count: it has no way to the others but over them.
Extremes extremes_of(const Basin& basin) {
    const auto& columns = basin.columns;
    const auto is_wet = [&](std::size_t i) { return i < columns.size() && columns[i].depth > 0; };
    Extremes extremes;
    int highest = INT32_MAX;
    int lowest = INT32_MIN;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        const int top = columns[i].top_cell().y;
        if (is_wet(i) && top < highest) std::tie(highest, extremes.crest) = std::pair(top, i);
        if (top > lowest && (is_wet(i) || is_wet(i - 1) || is_wet(i + 1)))
            std::tie(lowest, extremes.trough) = std::pair(top, i);
    }
    extremes.relief = highest == INT32_MAX ? 0 : lowest - highest;
    return extremes;
}

void trickle(Mover& mover, Basin& basin) {
    const float rate =
        (0.25F + static_cast<float>(basin.columns.size()) / columns_per_trickle) * mover.fluidity;
    for (int left = mover.dice.round(rate); left > 0; --left) {
        const Extremes extremes = extremes_of(basin);
        Basin::Column& crest = basin.columns[extremes.crest];
        Basin::Column& trough = basin.columns[extremes.trough];
        const Point to = trough.top_cell() + above;
        if (extremes.relief <= 1 || !mover.holds_liquid(crest.top_cell()) || !basin.yields(mover, to)) return;
        mover.move(crest.top_cell(), to);
        --crest.depth;
        if (trough.kind != Kind::Spillway) ++trough.depth;
    }
}

}  // namespace

void Waves::run(Mover& mover, Basin& basin) {
    if (basin.columns.size() < 2) return;
    const Extremes extremes = extremes_of(basin);
    const float fastest = load(mover, basin);
    if (extremes.relief <= 1 && fastest < stillness) return;

    mover.grid.stir(basin.columns[extremes.crest].top_cell());
    water_.advance(static_cast<float>(extremes.relief));
    shift_atoms(mover, basin);
    for (std::size_t i = 0; i < basin.columns.size(); ++i)
        water_.depth[i] -= static_cast<float>(basin.columns[i].depth);
    if (extremes.relief <= trickling_relief) trickle(mover, basin);
    keep_currents(basin, mover.liquid);
    for (const Basin::Column& column : basin.columns)
        if (column.span != nullptr) column.span->top = column.top_cell().y;
}

float Waves::load(const Mover& mover, const Basin& basin) {
    water_.reset(basin.columns.size());
    water_.fluidity = mover.fluidity;
    const auto buoyancy =
        static_cast<float>(mover.materials[basin.cover].density / mover.materials[mover.liquid].density);
    water_.pull = gravity * std::max(1 - buoyancy, 0.1F);

    const int datum = basin.columns.front().bottom;
    auto current = std::ranges::lower_bound(old_currents_, basin.columns.front().x, {},
                                            [](const Current& each) { return each.surface.x; });
    float fastest = 0;
    for (std::size_t i = 0; i < basin.columns.size(); ++i) {
        const Basin::Column& column = basin.columns[i];
        water_.bed[i] = static_cast<float>(datum - column.bottom);
        water_.depth[i] = static_cast<float>(column.depth);
        // The local rules may have moved the surface a little since the current was stored.
        constexpr int slack = 3;
        bool found = false;
        for (; current != old_currents_.end() && current->surface.x <= column.x; ++current) {
            const int y = current->surface.y;
            if (found || current->liquid != mover.liquid || y < column.top_cell().y - slack ||
                y > column.bottom + slack)
                continue;
            found = true;
            water_.depth[i] = std::max(0.0F, water_.depth[i] + current->spare);
            if (i + 1 < basin.columns.size()) water_.speed[i + 1] = current->speed;
            fastest = std::max(fastest, std::abs(water_.speed[i + 1]));
        }
        // What goes over a ledge never comes back, as if into a pit too deep to fill.
        if (column.kind == Kind::Spillway) water_.bed[i] -= 4096;
    }
    return fastest;
}

void Waves::shift_atoms(Mover& mover, Basin& basin) {
    auto& columns = basin.columns;
    int total = 0;
    for (const Basin::Column& column : columns) total += column.depth;
    round_depths(water_.depth, total, wanted_);

    // Pairing givers and takers in order moves each atom the shortest way.
    std::size_t giver = 0;
    for (std::size_t taker = 0; taker < columns.size(); ++taker) {
        while (columns[taker].depth < wanted_[taker]) {
            while (giver < columns.size() &&
                   (columns[giver].depth <= wanted_[giver] || !mover.holds_liquid(columns[giver].top_cell())))
                ++giver;
            if (giver == columns.size()) return;
            if (!receive(mover, basin, taker, columns[giver].top_cell())) break;
            --columns[giver].depth;
        }
    }
}

/// Puts one atom on a column, or sends it on its way from there.
bool Waves::receive(Mover& mover, Basin& basin, std::size_t index, Point from) {
    Basin::Column& column = basin.columns[index];
    const bool in_air = basin.cover == empty_id && mover.can_fling();
    const float speed = water_.speed[index] + water_.speed[index + 1];
    const auto launch = [&](Point cell, Vec2 velocity) {
        const Vec2 within{mover.dice.between(0.05F, 0.95F), mover.dice.between(0.05F, 0.95F)};
        mover.fling(from, to_vec(cell) + within, velocity);
        --wanted_[index];
        water_.depth[index] -= 1;
        return true;
    };

    if (column.kind == Kind::Spillway) {
        const Basin::Column& brink = basin.columns[index == 0 ? 1 : index - 1];
        const Point cell{column.x, brink.bottom - mover.dice.pick(std::max(1, brink.depth))};
        if (!basin.yields(mover, cell)) return false;
        if (in_air && std::abs(speed) > 0.5F) return launch(cell, {speed * mover.dice.between(0.85F, 1.1F), 0});
        mover.move(from, cell);
        --wanted_[index];
        water_.depth[index] -= 1;
        return true;
    }

    const Point cell = column.top_cell() + above;
    if (!basin.yields(mover, cell)) return false;
    const int rise = wanted_[index] - column.depth;
    if (in_air && rise >= spraying_rise && mover.dice.one_in(24)) {
        const Point crest = cell + above * (rise - 1);
        const float lift = std::sqrt(static_cast<float>(rise)) * mover.dice.between(0.4F, 1.6F);
        bool clear = true;
        for (Point each = cell; clear && each.y >= crest.y; --each.y) clear = basin.yields(mover, each);
        if (clear) return launch(crest, {speed * mover.dice.between(0.3F, 0.7F), -lift});
    }
    mover.move(from, cell);
    ++column.depth;
    return true;
}

/// By now `water_.depth` holds what each column has over its whole atoms.
void Waves::keep_currents(const Basin& basin, MaterialId liquid) {
    for (std::size_t i = 0; i < basin.columns.size(); ++i) {
        const Current current{basin.columns[i].top_cell(), water_.speed[i + 1],
                              std::clamp(water_.depth[i], -1.0F, 1.0F), liquid};
        if (current.speed != 0 || current.spare != 0) new_currents_.push_back(current);
    }
}

std::vector<Current> Waves::take_currents() {
    const auto column_of = [](const Current& current) { return current.surface.x; };
    if (!std::ranges::is_sorted(new_currents_, {}, column_of))
        std::ranges::stable_sort(new_currents_, {}, column_of);
    return std::move(new_currents_);
}

}  // namespace scree
