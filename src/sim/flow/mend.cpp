// The order in which spares are given cells, from the nearest gaps to the last resort.

#include <numeric>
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

/// The mending of some trays, which may reach into others.
class Round {
public:
    Round(const Board& board, std::span<Tray* const> trays, Dice dice, Mender::Columns columns)
        : board_(board), trays_(trays.begin(), trays.end()), mender_(board, Dice(dice.bits()), columns) {
        if (dice.one_in(2)) std::ranges::reverse(trays_);
    }

    void push_close_by() {
        try_all([&](Spare& spare) { return mender_.push_downstream(spare); });
        try_all([&](Spare& spare) { return mender_.push_across(spare, gaps_of, 1); });
        try_all([&](Spare& spare) {
            return mender_.push_across(spare, gaps_of, near_search) ||
                   mender_.push_across(spare, vacancies_of, 1);
        });
    }

    void push_farther() {
        int searches_left = most_far_searches;
        try_all([&](Spare& spare) {
            return searches_left-- > 0 && mender_.push_across(spare, gaps_of, far_search);
        });
    }

    /// `around` has the gaps that it may use.
    void push_farthest(std::span<Tray* const> around) {
        if (std::ranges::all_of(trays_, [](const Tray* tray) { return tray->spares.empty(); })) return;
        std::vector<Point> gaps = list_gaps(around, most_far_gaps);
        int searches_left = most_far_searches;
        try_all([&](Spare& spare) {
            return (searches_left-- > 0 && mender_.push_far(spare, gaps)) ||
                   mender_.push_across(spare, vacancies_of, near_search);
        });
    }

    int steps_allowed() const {
        int steps = 0;
        for (const Tray* tray : trays_)
            for (int y = 0; y < chunk_size; ++y)
                steps += steps_per_atom * std::popcount(tray->taken[y] & ~tray->bulk[y]);
        return steps;
    }

    /// These two return the steps that are left.
    int push_to_surface(int steps_left, bool may_jump) {
        try_all([&](Spare& spare) {
            return steps_left > 0 && (mender_.push_to_surface(spare, steps_left) ||
                                      (may_jump && mender_.jump(spare, steps_left)));
        });
        return std::max(0, steps_left);
    }

    int pull_from_surface(int steps_left) {
        for (const Point cell : list_gaps(trays_, SIZE_MAX))
            if (const Spot gap{board_.find(chunk_of(cell)), within_chunk(cell)}; !gap.is_taken())
                steps_left -= mender_.pull_from_surface(gap, std::min(steps_left, longest_push));
        return steps_left;
    }

private:
    void try_all(auto place) {
        for (Tray* tray : trays_) Mender::try_all(*tray, place);
    }

    const Board& board_;
    std::vector<Tray*> trays_;
    Mender mender_;
};

/// A strip, with those on both sides.
std::span<Tray* const> trays_around(const Board& board, Strip strip) {
    const auto column_of = [](const Tray* tray) { return tray->tile->position.x; };
    const int column = column_of(strip.front());
    return {std::ranges::lower_bound(board.trays(), column - 1, {}, column_of),
            std::ranges::upper_bound(board.trays(), column + 1, {}, column_of)};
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
    Mender mender(board, dice, Mender::anywhere);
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

std::vector<Spare> mend_across(const Board& board, Dice dice, Workers& workers) {
    std::vector<int> steps_left(board.strip_count());
    const auto in_strips = [&](auto work) {
        const std::uint64_t seed = dice.bits();
        board.for_each_strip(workers, dice, [&](Strip strip, std::size_t index) {
            const int left_edge = strip.front()->tile->origin().x;
            Round round(board, strip, Dice(Dice(seed + index).bits()),
                        {left_edge - chunk_size, left_edge + 2 * chunk_size});
            work(round, strip, steps_left[index]);
        });
    };
    // What the strips cannot finish has the steps that they have left over.
    const auto steps_for_rest = [&] {
        return std::reduce(steps_left.begin(), steps_left.end(), longest_push * pushes_for_any_pool);
    };
    Round rest(board, board.trays(), Dice(dice.bits()), Mender::anywhere);

    in_strips([](Round& round, Strip, int&) { round.push_close_by(); });
    in_strips([](Round& round, Strip, int&) { round.push_farther(); });
    in_strips([&](Round& round, Strip strip, int& steps) {
        round.push_farthest(trays_around(board, strip));
        steps = round.push_to_surface(round.steps_allowed(), false);
    });
    rest.push_to_surface(steps_for_rest(), true);
    std::vector<Spare> homeless;
    for (const Tray* tray : board.trays()) append(homeless, tray->spares);
    homeless = spill(board, std::move(homeless));

    in_strips([](Round& round, Strip, int& steps) { steps = round.pull_from_surface(round.steps_allowed()); });
    rest.pull_from_surface(steps_for_rest());
    return homeless;
}

}  // namespace scree::flow
