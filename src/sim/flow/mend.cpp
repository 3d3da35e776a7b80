// The order in which spares are given cells, from the nearest gaps to the last resort.

#include "sim/flow/mender.hpp"

namespace scree::flow {

namespace {

/// Pushes a spare that has a gap right beside it, which most have. Returns whether it had.
bool push_to_neighbor(Tray& tray, const Spare& spare, int turn) {
    const auto [x, y] = within_chunk(spare.cell);
    const Mask row = tray.gaps(y);
    const std::array<Mask, 4> gaps{y > 0 ? tray.gaps(y - 1) : 0, row << 1, row >> 1,
                                   y < last_in_chunk ? tray.gaps(y + 1) : 0};
    if (!has_bit(gaps[up] | gaps[left] | gaps[right] | gaps[down], x)) return false;
    Mover& resident = tray.mover({x, y});
    int best = 0;
#pragma GCC unroll 4
    for (const Side side : sides) {
        const int lead = std::max(lead_toward(spare.mover, four_neighbors[side]),
                                  lead_toward(resident, four_neighbors[side]));
        best = std::max(
            best, (4 * (lead - INT8_MIN) + ((side + turn) & 3)) * static_cast<int>(has_bit(gaps[side], x)));
    }
    const Point step = four_neighbors[(best - turn) & 3];
    Mover hand = spare.mover;
    pass_on(hand, resident, step);
    Spot{&tray, Point{x, y} + step}.fill(hand);
    return true;
}

/// A vacancy with atoms all around it is a gap, however near the surface it is.
void add_enclosed_gaps(Tray& tray) {
    const MaskSquare& taken = tray.taken;
    for (int y = 1; y < last_in_chunk; ++y) {
        const Mask upright = taken[y - 1] & taken[y + 1];
        const Mask level = taken[y] << 1 & taken[y] >> 1;
        tray.deep[y] |= (upright & (taken[y] << 1 | taken[y] >> 1)) | (level & (taken[y - 1] | taken[y + 1]));
    }
}

/// About `most` at most.
std::vector<Point> list_gaps(std::span<Tray* const> trays, std::size_t most) {
    std::vector<Point> gaps;
    for (const Tray* tray : trays)
        for (int y = 0; tray->moves && y < chunk_size && gaps.size() < most; ++y)
            for_each_bit(tray->gaps(y), [&](int x) { gaps.push_back(tray->tile->origin() + Point{x, y}); });
    return gaps;
}

}  // namespace

void mend_within(const Board& board, Tray& tray, Dice dice) {
    Rect::sized(tray.tile->position, {1, 1}).grown(1).for_each([&](Point position) {
        const Tray* other = board.find(position);
        if (other == nullptr) return;
        for (const Spare& spare : other->leaving)
            if (chunk_of(spare.cell) == tray.tile->position) tray.put(spare.cell, spare.mover);
    });
    add_enclosed_gaps(tray);
    // The first spares take the nearest gaps, so any fixed order would show as a drift.
    if (dice.one_in(2)) std::ranges::reverse(tray.spares);
    int turn = dice.pick(4);
    const auto is_in = [](const MaskSquare& mask, const Spare& spare) {
        return has_bit(mask[within_chunk(spare.cell).y], within_chunk(spare.cell).x);
    };
    Mender mender(board, dice);
    // Those that would look over the edge wait, or a seam would hold a slow current back.
    std::vector<Spare> waiting;
    Mender::try_all(tray, [&](Spare& spare) {
        const std::optional<Point> lookout = mender.lookout_of(spare);
        const bool waits =
            is_in(tray.bulk, spare) || (lookout && !is_inside(*lookout - tray.tile->origin(), look_ahead));
        if (waits) waiting.push_back(spare);
        return waits || (lookout && mender.push_downstream(spare));
    });
    Mender::try_all(tray, [&](const Spare& spare) { return push_to_neighbor(tray, spare, ++turn); });
    Mender::try_all(tray, [&](Spare& spare) {
        return mender.push_within(tray, spare, gaps_of, near_search) ||
               (is_inside(within_chunk(spare.cell), near_search) &&
                mender.push_within(tray, spare, vacancies_of, 1));
    });
    Mender::try_all(tray, [&](Spare& spare) {
        if (is_in(tray.alike, spare) && is_in(tray.deep, spare)) return false;
        // Near the edge, the next tray may have a nearer one.
        const Point local = within_chunk(spare.cell);
        const int margin = std::min({local.x, local.y, last_in_chunk - local.x, last_in_chunk - local.y});
        return mender.push_within(tray, spare, gaps_of, std::min(far_search, margin + 1));
    });
    append(tray.spares, waiting);
}

std::vector<Spare> mend_across(const Board& board, Dice dice) {
    std::vector<Tray*> trays(board.trays().begin(), board.trays().end());
    if (dice.one_in(2)) std::ranges::reverse(trays);
    Mender mender(board, dice);
    const auto try_everywhere = [&](auto place) {
        for (Tray* tray : trays) Mender::try_all(*tray, place);
    };
    try_everywhere([&](Spare& spare) { return mender.push_downstream(spare); });
    try_everywhere([&](Spare& spare) { return mender.push_across(spare, gaps_of, 1); });
    try_everywhere([&](Spare& spare) {
        return mender.push_across(spare, gaps_of, near_search) || mender.push_across(spare, vacancies_of, 1);
    });
    int searches_left = most_far_searches;
    try_everywhere(
        [&](Spare& spare) { return searches_left-- > 0 && mender.push_across(spare, gaps_of, far_search); });
    std::vector<Point> gaps = list_gaps(trays, most_far_gaps);
    searches_left = most_far_searches;
    try_everywhere([&](Spare& spare) {
        return (searches_left-- > 0 && mender.push_far(spare, gaps)) ||
               mender.push_across(spare, vacancies_of, near_search);
    });

    int most_steps = longest_push * pushes_for_any_pool;
    for (const Tray* tray : trays)
        for (int y = 0; y < chunk_size; ++y)
            most_steps += steps_per_atom * std::popcount(tray->taken[y] & ~tray->bulk[y]);
    std::vector<Spare> homeless;
    int steps_left = most_steps;
    for (Tray* tray : trays) {
        for (Spare& spare : tray->spares) {
            if (steps_left <= 0 ||
                (!mender.push_to_surface(spare, steps_left) && !mender.jump(spare, steps_left)))
                homeless.push_back(spare);
        }
    }
    homeless = spill(board, std::move(homeless));
    steps_left = most_steps;
    for (const Point cell : list_gaps(trays, SIZE_MAX))
        if (const Spot gap{board.find(chunk_of(cell)), within_chunk(cell)}; !gap.is_taken())
            steps_left -= mender.pull_from_surface(gap, std::min(steps_left, longest_push));
    return homeless;
}

}  // namespace scree::flow
