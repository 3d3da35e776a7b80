#include <map>
#include "sim/gas/chambers.hpp"

namespace scree::gas {

namespace {

/// Calls `visit` with the cells of each row of a chamber that air can still occupy.
void for_each_row(const Chamber& chamber, Tiles& tiles, auto visit) {
    for (const Chamber::Part& part : chamber.parts) {
        Tile& tile = tiles.at(part.chunk);
        for (int y = 0; y < chunk_size; ++y)
            if (const Mask cells = part.cells[y] & tile.passable(y); cells != 0) visit(Span{&tile, y, cells});
    }
}

/// Returns whether this tick's flood fills have reached any of the chamber's cells.
bool has_been_found(const Chamber& chamber, const Tiles& tiles) {
    return std::ranges::any_of(chamber.parts, [&](const Chamber::Part& part) {
        const Tile* tile = tiles.find(part.chunk);
        for (int y = 0; tile != nullptr && y < chunk_size; ++y)
            if ((part.cells[y] & (tile->sealed[y] | tile->open_sky[y])) != 0) return true;
        return false;
    });
}

bool is_due(const FluidAccess& world, const Tiles& tiles, const Chamber& chamber) {
    const Rect nearby = chamber.box.grown(1).clipped_to(world.grid.bounds());
    if (chamber.is_changing || world.grid.is_disturbed(nearby) || has_been_found(chamber, tiles)) return true;
    // A chamber beside a body whose loads are being measured is updated too, or the body would not feel its
    // pressure.
    for (std::size_t index = 0; index < world.bodies.size(); ++index)
        if (world.hand_over.couplings[index].is_measured && world.bodies[index].footprint.overlaps(nearby))
            return true;
    return false;
}

/// Marks the cells of chambers that are open to the sky, and labels each with its chamber's index.
std::vector<Span> mark_leaking(std::span<const Chamber> chambers, Tiles& tiles) {
    std::vector<Span> leaking;
    for (std::size_t index = 0; index < chambers.size(); ++index) {
        const Chamber& chamber = chambers[index];
        if (std::abs(chamber.pressure) < least_pressure && chamber.vapor_atoms == 0) continue;
        for_each_row(chamber, tiles, [&](Span span) {
            if ((span.cells &= ~span.tile->sealed[span.y]) == 0) return;
            span.tile->marked[span.y] |= span.cells;
            span.label(static_cast<int>(index));
            leaking.push_back(span);
        });
    }
    return leaking;
}

/// Returns the marked cells that are connected to `start`, and clears their marks.
std::vector<Span> take_piece(Span start, Tiles& tiles) {
    std::vector<Span> piece;
    std::vector<Span> pending;
    const auto take = [&](const Span& offer) {
        const Mask run = runs_through(offer.cells, offer.tile->marked[offer.y]);
        offer.tile->marked[offer.y] &= ~run;
        if (run != 0) piece.push_back({offer.tile, offer.y, run});
        return run;
    };
    flood(tiles, start, pending, take, [] { return false; });
    return piece;
}

/// Returns the cells of `piece` whose chambers are near its highest pressure. The result is empty if all of
/// them are.
std::vector<Span> strongest_part(std::span<const Span> piece, std::span<const Chamber> chambers) {
    float highest = -atmosphere;
    for (const Span& span : piece)
        span.for_each_label([&](int index, Mask) { highest = std::max(highest, chambers[index].pressure); });
    std::vector<Span> part;
    bool has_weaker = false;
    for (const Span& span : piece) {
        span.for_each_label([&](int index, Mask cells) {
            if (chambers[index].pressure >= highest - most_evened_pressure)
                part.push_back({span.tile, span.y, cells});
            else
                has_weaker = true;
        });
    }
    if (!has_weaker) part.clear();
    return part;
}

/// Keeps chambers that have been opened as pockets, for as long as a neck holds their gas back. Chambers that
/// touch are merged, unless one has a much higher pressure and a neck of its own. Otherwise a small gap would
/// empty a cannon's breech into its barrel at once.
void seal_leaks(std::span<const Chamber> chambers, Tiles& tiles, PocketFinder& finder) {
    for (const Span& start : mark_leaking(chambers, tiles)) {
        while (const Mask left_over = start.cells & start.tile->marked[start.y]) {
            std::vector<Span> piece = take_piece({start.tile, start.y, bit(lowest_bit(left_over))}, tiles);
            std::vector<Span> strongest = strongest_part(piece, chambers);
            if (strongest.empty() || !finder.seal_at_neck(std::move(strongest), shallowest_leak)) {
                finder.seal_at_neck(std::move(piece), shallowest_leak);
                continue;
            }
            for (const Span& span : piece) span.tile->marked[span.y] |= span.cells & ~span.tile->sealed[span.y];
        }
    }
}

/// Returns the pockets that now cover a chamber's cells, with the number of cells that each covers. Bubbles are
/// left out unless they are the only such pockets, and froth always is.
std::map<AirId, int> successors_of(const Chamber& chamber, Tiles& tiles, std::span<const Pocket> pockets) {
    std::map<AirId, int> successors;
    for_each_row(chamber, tiles, [&](const Span& span) {
        const Mask sealed = span.tile->sealed[span.y];
        if ((span.cells & ~sealed) != 0) successors[sky] += std::popcount(span.cells & ~sealed);
        Span{span.tile, span.y, span.cells & sealed}.for_each_label(
            [&](AirId air, Mask cells) { successors[air] += std::popcount(cells); });
    });
    std::erase_if(successors, [&](const auto& successor) { return pockets[successor.first].is_froth; });
    if (std::ranges::any_of(successors,
                            [&](const auto& successor) { return !pockets[successor.first].is_bubble; }))
        std::erase_if(successors, [&](const auto& successor) { return pockets[successor.first].is_bubble; });
    return successors;
}

/// Gives a pocket the fraction `share` of an old chamber, which holds `gas`. The new chamber's `volume` is its
/// share of the old volume, which the gas law later compares with the pocket's present volume.
void transfer_share(const Chamber& old, const Gas& gas, float share, Pocket& successor) {
    assert(share >= 0 && share <= 1 && !successor.is_froth);
    Chamber& chamber = successor.chamber ? *successor.chamber : successor.chamber.emplace();

    const float weight = successor.is_new ? 1
                                          : static_cast<float>(gas.total() + 1) /
                                                static_cast<float>(gas.total() + chamber.gas.total() + 1);
    chamber.celsius = chamber.celsius * (1 - weight) + old.celsius * weight;
    chamber.pressure = chamber.pressure * (1 - weight) + old.pressure * weight;
    if (successor.is_new) chamber.felt_pressure = old.felt_pressure;
    chamber.gas = chamber.gas + gas;
    chamber.volume += static_cast<int>(std::lround(static_cast<float>(old.volume) * share));
    chamber.vapor_atoms += old.vapor_atoms;
    successor.has_split = successor.has_split || share < 1;
    chamber.volume_offset += old.volume_offset * share;
    chamber.most_volume_offset += old.most_volume_offset;
    chamber.has_bubbles_near = chamber.has_bubbles_near || old.has_bubbles_near;
    chamber.room_in_bubbles += old.room_in_bubbles * share;
    chamber.lost_to_bubbles += old.lost_to_bubbles * share;
    successor.is_new = false;
}

/// Divides an old chamber's gas among the pockets that now cover it, in proportion to their cells. What goes to
/// the sky becomes a gust.
void distribute_gas(FluidAccess& world, const Chamber& old, Tiles& tiles, std::span<Pocket> pockets) {
    const std::map<AirId, int> successors = successors_of(old, tiles, pockets);
    int all = 0;
    for (const auto& [air, cells] : successors) all += cells;
    Gas left_over = old.gas;
    for (int cells_left = all; const auto& [air, cells] : successors) {
        const Gas gas =
            cells == cells_left ? left_over : left_over.times(static_cast<double>(cells) / cells_left);
        left_over = left_over - gas;
        cells_left -= cells;
        // The chamber has been opened to other air, whose pressure its liquid has not felt yet.
        if (air == sky || !pockets[air].is_new) world.liquid.wake(old.box, world.grid);
        if (air != sky)
            transfer_share(old, gas, static_cast<float>(cells) / static_cast<float>(all), pockets[air]);
    }
    if (successors.contains(sky) && std::abs(old.pressure) >= least_pressure) {
        std::optional<Point> cell;
        for_each_row(old, tiles, [&](const Span& span) { cell = span.first(); });
        world.air.gusts.push_back({*cell, static_cast<float>(successors.at(sky)) * old.pressure / atmosphere});
    }
}

}  // namespace

void inherit_chambers(FluidAccess& world, Tiles& tiles, PocketFinder& finder, std::vector<Pocket>& pockets) {
    std::vector<Chamber>& chambers = world.air.chambers;
    std::vector<Chamber> due;
    // Exploring one chamber may show that it has joined another that seemed at rest, so this repeats until no
    // more become due.
    for (std::size_t before = SIZE_MAX; due.size() != before;) {
        before = due.size();
        const auto first = std::ranges::stable_partition(chambers, [&](const Chamber& each) {
                               return !is_due(world, tiles, each);
                           }).begin();
        std::move(first, chambers.end(), std::back_inserter(due));
        chambers.erase(first, chambers.end());
        for (const Chamber& chamber : std::span(due).subspan(before))
            for_each_row(chamber, tiles, [&](const Span& span) { finder.explore(span); });
    }
    seal_leaks(due, tiles, finder);
    for (const Chamber& old : due) distribute_gas(world, old, tiles, pockets);
}

}  // namespace scree::gas
