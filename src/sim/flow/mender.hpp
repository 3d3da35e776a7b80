#pragma once

#include "scree/world/chunk_map.hpp"
#include "sim/flow/board.hpp"
#include "sim/flow/nearest.hpp"
#include "sim/flow/tuning.hpp"

namespace scree::flow {

// Steps are rounded, so some atoms meet in a cell and leave a gap elsewhere. The atoms between the two are
// pushed along by one. Each knows its lead, which is how far its true place is from its cell: of two that meet,
// the one whose true place lies more that way goes on, and is owed the step. So dye is not scattered, and the
// slowest current still carries.

inline int lead_toward(Mover mover, Point step) {
    return mover.lead().x * step.x + mover.lead().y * step.y;
}

inline Mover owed(Mover mover, Point step) {
    const Point lead = mover.lead() - step * Current::lead_units;
    return mover.with_lead(
        {std::clamp(lead.x, -INT8_MAX, +INT8_MAX), std::clamp(lead.y, -INT8_MAX, +INT8_MAX)});
}

/// Leaves one of the two in the cell, and the other in `hand` for the step.
[[gnu::always_inline]] inline void pass_on(Mover& hand, Mover& resident, Point step) {
    // By a mask, since a branch would be a coin toss.
    const auto held = std::bit_cast<std::uint64_t>(hand);
    const auto there = std::bit_cast<std::uint64_t>(resident);
    const std::uint64_t swap =
        (held ^ there) * static_cast<std::uint64_t>(lead_toward(resident, step) > lead_toward(hand, step));
    resident = std::bit_cast<Mover>(there ^ swap);
    hand = owed(std::bit_cast<Mover>(held ^ swap), step);
}

/// A cell of the board. One with no tray is blocked.
struct Spot {
    Tray* tray = nullptr;
    Point local;

    bool is(MaskSquare Tray::* mask) const { return has_bit((tray->*mask)[local.y], local.x); }
    bool is_open() const { return tray != nullptr && !is(&Tray::blocked); }
    bool is_taken() const { return is(&Tray::taken); }
    bool is_vacant() const { return is_open() && !is_taken(); }
    Mover& mover() const { return tray->mover(local); }
    Point cell() const { return tray->tile->origin() + local; }
    /// A push goes straight through the bulk.
    void pass(Mover& hand, Point step) const {
        if (!is(&Tray::bulk)) pass_on(hand, mover(), step);
    }
    void vacate() const { tray->taken[local.y] &= ~bit(local.x); }
    void fill(Mover arrival) const {
        tray->taken[local.y] |= bit(local.x);
        mover() = arrival;
    }
};

constexpr bool is_inside(Point local, int margin) {
    return Rect{0, 0, chunk_size, chunk_size}.grown(-margin).contains(local);
}

inline constexpr auto gaps_of = [](const Tray& tray, int y) { return tray.gaps(y); };
inline constexpr auto vacancies_of = [](const Tray& tray, int y) { return tray.vacancies(y); };

/// The ways to push one spare to a cell, or to fill one gap.
class Mender {
public:
    /// The cells' columns from the first to before the second.
    using Columns = std::pair<int, int>;
    static constexpr Columns anywhere{INT32_MIN, INT32_MAX};

    /// It keeps to `columns`, and leaves unfinished what would go beyond them.
    Mender(const Board& board, Dice dice, Columns columns) : board_(board), dice_(dice), columns_(columns) {}

    /// Tries each spare of a tray with `place`, and keeps those that are left.
    static void try_all(Tray& tray, auto place) {
        std::size_t kept = 0;
        for (std::size_t next = 0; next < tray.spares.size(); ++next)
            if (!place(tray.spares[next])) tray.spares[kept++] = tray.spares[next];
        tray.spares.resize(kept);
    }

    /// Looks only at one tray.
    bool push_within(Tray& tray, Spare& spare, auto targets, int reach) {
        const Point local = within_chunk(spare.cell);
        return push_by({&tray, local}, spare,
                       nearest_within(local, reach, dice_.side(), [&](int y) { return targets(tray, y); }));
    }

    /// In a slow current the nearest gap is the one that the spare has just left. Going back there would undo
    /// every step, so it first looks around this point downstream.
    std::optional<Point> lookout_of(const Spare& spare) const {
        const Vec2 velocity = board_.parcel(spare.mover).velocity();
        const float squared = dot(velocity, velocity);
        if (squared > slow_current * slow_current || squared == 0) return std::nullopt;
        return cell_at(center_of(spare.cell) + velocity * (look_ahead / std::sqrt(squared)));
    }

    bool push_downstream(Spare& spare) {
        const std::optional<Point> lookout = lookout_of(spare);
        const std::optional<Point> way = lookout ? nearest_across(*lookout, gaps_of, look_ahead) : std::nullopt;
        return way && push_by(spot_at(spare.cell), spare, *lookout + *way - spare.cell);
    }

    bool push_across(Spare& spare, auto targets, int reach) {
        return !has_strayed(spare.cell, reach) &&
               push_by(spot_at(spare.cell), spare, nearest_across(spare.cell, targets, reach));
    }

    /// To the nearest of a list of gaps, from which that one is struck.
    bool push_far(Spare& spare, std::vector<Point>& gaps) {
        const auto distance = [&](Point gap) {
            return std::abs(gap.x - spare.cell.x) + std::abs(gap.y - spare.cell.y);
        };
        // In two sweeps, since the first can then be vectorised.
        int least = INT32_MAX;
        for (const Point gap : gaps) least = std::min(least, distance(gap));
        if (least > farthest_search) return false;
        const auto gap = std::ranges::find(gaps, least, distance);
        const Point way = *gap - spare.cell;
        *gap = gaps.back();
        gaps.pop_back();
        return push_by(spot_at(spare.cell), spare, way);
    }

    bool push_to_surface(Spare& spare, int& steps_left) {
        const int way = dice_.side();
        const std::array<Point, 3> downward_first{{below, {way, 0}, {-way, 0}}};
        Spot spot = spot_at(spare.cell);
        Point step;
        detours_ = 0;
        for (int steps = 0; spot.is_taken(); ++steps, --steps_left) {
            spare.cell = spot.cell();
            if (steps == longest_push || detours_ > most_detours || has_strayed(spare.cell, 1)) return false;
            // Going on to the very end would raise a thin spike.
            const auto is_vacant = [&](Point each) { return beside(spot, each).is_vacant(); };
            const auto vacancy =
                is_deep_inside(spot) ? downward_first.end() : std::ranges::find_if(downward_first, is_vacant);
            step = vacancy != downward_first.end() ? *vacancy : way_out(spot, step);
            if (step == here) return false;
            spot.pass(spare.mover, step);
            spot = beside(spot, step);
        }
        spot.fill(spare.mover);
        return true;
    }

    /// Straight to the nearest vacancy, if that is near. What one search has seen in vain, the next skips.
    bool jump(const Spare& spare, int& steps_left) {
        std::vector<Spot> reached{spot_at(spare.cell)};
        if (see(reached.front())) return false;
        for (std::size_t next = 0; next < std::min(reached.size(), widest_jump) && steps_left-- > 0; ++next) {
            const Spot spot = reached[next];
            if (!spot.is_taken()) {
                spot.fill(spare.mover);
                for (const Spot& each : reached) seen_.around(each.cell())[each.local.y] &= ~bit(each.local.x);
                return true;
            }
            for (const Point step : four_neighbors)
                if (const Spot other = beside(spot, step); other.is_open() && !see(other))
                    reached.push_back(other);
        }
        return false;
    }

    /// Draws atoms into a gap until it meets the air. Returns the steps.
    int pull_from_surface(Spot gap, int most_steps) {
        Point step;
        Spot source = gap;
        detours_ = 0;
        for (int steps = 0; steps < most_steps; ++steps) {
            if (detours_ > most_detours || has_strayed(source.cell(), 1)) return steps;
            step = way_out(source, step);
            if (const Spot ahead{source.tray, source.local + step * block_size};
                source.is(&Tray::bulk) && is_inside(ahead.local, 0) && ahead.is(&Tray::bulk)) {
                source = ahead;
                continue;
            }
            Spot next = beside(source, step);
            if (!next.is_taken() && !next.is(&Tray::deep)) {
                step = way_to_higher(source, step);
                next = beside(source, step);
            }
            if (step == here) return steps;
            source = next;
            // Another gap has its own turn.
            if (source.is(&Tray::bulk) || !source.is_taken()) continue;
            gap.fill(owed(source.mover(), here - step));
            source.vacate();
            gap = source;
        }
        return most_steps;
    }

private:
    Spot spot_at(Point cell) const { return {board_.find(chunk_of(cell)), within_chunk(cell)}; }

    /// Whether looking that far would leave its columns.
    bool has_strayed(Point cell, int reach) const {
        return cell.x - reach < columns_.first || cell.x + reach >= columns_.second;
    }

    /// Whether its own tray shows that there is no vacancy beside or below it.
    static bool is_deep_inside(Spot spot) {
        const auto [x, y] = spot.local;
        const MaskSquare& taken = spot.tray->taken;
        return y < last_in_chunk && has_bit(taken[y] << 1 & taken[y] >> 1 & taken[y + 1], x);
    }

    std::optional<Point> nearest_across(Point cell, auto targets, int reach) {
        if (const Point local = within_chunk(cell); is_inside(local, reach)) {
            const Tray* tray = board_.find(chunk_of(cell));
            if (tray == nullptr) return std::nullopt;
            return nearest_within(local, reach, dice_.side(), [&](int y) { return targets(*tray, y); });
        }
        // The trays are found once, and not for each row.
        const Point first = chunk_of(cell - Point{window_middle, window_middle});
        const std::array<const Tray*, 4> trays{board_.find(first), board_.find(first + Point{1, 0}),
                                               board_.find(first + below), board_.find(first + Point{1, 1})};
        const int shift = (cell.x - window_middle) & last_in_chunk;
        const Rect columns = Rect::sized(cell, {1, 1}).grown(reach);
        const bool needs_left = chunk_of(columns.corner()).x == first.x;
        const bool needs_right = chunk_of({columns.right - 1, 0}).x != first.x;
        return nearest(reach, dice_.side(), [&](int dy) {
            const int y = cell.y + dy;
            const auto row_in = [&](int side) -> Mask {
                const Tray* tray = trays[2 * ((y >> chunk_bits) - first.y) + side];
                return tray != nullptr ? targets(*tray, y & last_in_chunk) : 0;
            };
            return (needs_left ? row_in(0) >> shift : 0) |
                   (needs_right ? row_in(1) << (chunk_size - shift) : 0);
        });
    }

    [[gnu::always_inline]] Spot beside(Spot spot, Point step) const {
        const Point local = spot.local + step;
        if (chunk_of(local) == here) [[likely]]
            return {spot.tray, local};
        return spot_at(spot.tray->tile->origin() + local);
    }

    /// Toward the surface, or else along what is in the way; `here` if it is shut in.
    [[gnu::always_inline]] Point way_out(Spot spot, Point last) {
        const Point exit = four_neighbors[spot.tray->exits[block_in_tile(spot.local)]];
        return exit != here - last && beside(spot, exit).is_open() ? exit : way_round(spot, exit, last);
    }

    [[gnu::noinline]] Point way_round(Spot spot, Point exit, Point last) {
        ++detours_;
        const Point aside = Point{exit.y, exit.x} * dice_.side();
        for (const Point step : {aside, here - aside, here - exit})
            if (step != here - last && beside(spot, step).is_open()) return step;
        return here - last;
    }

    /// To a side where the surface stands farther out, or `here`. Pulls that all ended in one column would dig
    /// a crack.
    Point way_to_higher(Spot spot, Point outward) {
        const Point aside = Point{outward.y, outward.x} * dice_.side();
        const auto is_filled = [](Spot each) { return each.is_open() && each.is_taken(); };
        for (const Point step : {aside, here - aside})
            if (const Spot next = beside(spot, step); is_filled(next) && is_filled(beside(next, outward)))
                return step;
        return here;
    }

    /// Along a straight line, within the box that its ends span. Returns whether the spare has a cell.
    bool push_by(Spot spot, Spare& spare, std::optional<Point> way) const {
        if (!way) return false;
        Mover hand = spare.mover;
        while (spot.is_taken()) {
            const Point across{sign(way->x), 0};
            const Point along{0, sign(way->y)};
            Point step = std::abs(way->x) > std::abs(way->y) ? across : along;
            Spot next = beside(spot, step);
            if (!next.is_open()) {
                step = step == across ? along : across;
                next = beside(spot, step);
            }
            if (step == here || !next.is_open()) {
                spare = {spot.cell(), hand};
                return false;
            }
            spot.pass(hand, step);
            *way = *way - step;
            spot = next;
        }
        spot.fill(hand);
        return true;
    }

    /// Returns whether it had been seen already.
    bool see(Spot spot) {
        Mask& row = seen_.around(spot.cell())[spot.local.y];
        return has_bit(std::exchange(row, row | bit(spot.local.x)), spot.local.x);
    }

    const Board& board_;
    Dice dice_;
    Columns columns_;
    int detours_ = 0;  ///< of the walk in hand
    ChunkMap<MaskSquare> seen_;
};

}  // namespace scree::flow
