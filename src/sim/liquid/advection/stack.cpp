#include <ranges>

#include "sim/liquid/advection/steps.hpp"
#include "sim/vector/targets.hpp"

// Highway includes this file again for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/liquid/advection/stack.cpp"
#include <hwy/foreach_target.h>

#include "sim/liquid/grid/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::liquid::HWY_NAMESPACE {
namespace {

// Shear and stack. Each row is remapped in order, by a whole number of cells through each vertical side. The
// rounding error of each side is carried up to the next row, so that a column gets the right number of atoms to
// within one. Each column then stacks what it has received, bottom-up. Atoms cannot collide, and since neither
// step takes an atom past a wall, their L-shaped path crosses none.

constexpr int margin = Page::margin;
constexpr int unit_bits = std::countr_zero(unsigned{Current::speed_units});
constexpr int one_cell = 1 << unit_bits;
/// Columns that get only air restart their rounding in groups of this many.
constexpr int columns_in_group = 16;

using Integers = hn::CappedTag<int, columns_in_group>;
using Vector = hn::Vec<Integers>;
constexpr Integers integers;
constexpr int columns_at_once = static_cast<int>(hn::MaxLanes(integers));

HWY_INLINE Vector all(int value) {
    return hn::Set(integers, value);
}
HWY_INLINE Vector load(const int* values) {
    return hn::LoadU(integers, values);
}
HWY_INLINE Vector load(const std::int16_t* values) {
    return hn::PromoteTo(integers, hn::LoadU(hn::Rebind<std::int16_t, Integers>(), values));
}
HWY_INLINE Vector within(Vector values, int low, int high) {
    return hn::Min(hn::Max(values, all(low)), all(high));
}

/// A bit for each cell of a row and of its margins.
class WideMask {
public:
    WideMask() = default;
    HWY_INLINE WideMask(Mask before, Mask own, Mask after)
        : low_(own << margin | before >> (chunk_size - margin)),
          high_(own >> margin | after << (chunk_size - margin)) {}

    /// The bits from a cell on, of which at least 32 are right if the margin has as many.
    HWY_INLINE Mask from(int x) const { return x < margin ? low_ >> (x + margin) : high_ >> (x - margin); }

private:
    Mask low_ = 0;   ///< from the start of the left margin
    Mask high_ = 0;  ///< up to the end of the right one
};

/// A side that could not pass all that it should carries up to this much on to the next row.
constexpr int most_remainder = 3 * one_cell;
/// More air than any rule asks about.
constexpr int wide_gap = chunk_size;

/// Offsets that round displacements. They are the same everywhere, so that what moves together stays together,
/// and they follow a low-discrepancy sequence in time, so that slow motion adds up.
struct Dither {
    int across;
    int downward;
};

/// A row's place in its block, in half rows from the middle.
constexpr int tilting_of(int y) {
    return 2 * (y % block_size) - (block_size - 1);
}

/// The side between two strips. Both work out its flux alike, so they can run on different threads.
class Border {
public:
    explicit Border(int dither) : dither_(dither), remainder_(dither) {}

    /// The whole cells that pass it to the right in a row.
    int pass(const Page* before, const Page* after, int y) {
        const auto join = [](Mask low, Mask high) { return low >> chunk_size / 2 | high << chunk_size / 2; };
        const bool is_open = before != nullptr && after != nullptr &&
                             !has_bit(before->wall[y], last_in_chunk) && !has_bit(after->wall[y], 0);
        const Mask movers =
            is_open ? join(before->movers(y), after->movers(y)) & bit_range(margin, 3 * margin - 1) : 0;
        if (movers == 0) return restart(0);
        const int wanted = remainder_ + after->fluxes[y][0] + after->tilts[y / block_size][0] * tilting_of(y);
        const int flux =
            std::clamp(wanted >> unit_bits, -std::min(longest_step, std::countr_zero(after->wall[y])),
                       std::min(longest_step, std::countl_zero(before->wall[y])));
        remainder_ = std::clamp(wanted - flux * one_cell, -most_remainder, most_remainder);
        return (movers >> (chunk_size / 2 - flux - 2) & 0xF) == 0 ? restart(flux) : flux;
    }

    int restart(int flux) {
        remainder_ = dither_;
        return flux;
    }

private:
    int dither_;
    int remainder_;
};

class Strip {
public:
    Strip(Board& board, std::span<Page* const> pages, Dither dither, Dice dice)
        : board_(board),
          pages_(pages),
          map_(&board.sources[pages.front()->first]),
          dither_(dither),
          dice_(dice),
          left_border_(dither.across),
          right_border_(dither.across) {}

    Leftovers run() {
        for (const Page* page : pages_) start_map(*page);
        y_ = static_cast<int>(pages_.size()) * chunk_size;
        Mask walls_below = 0;
        leave_floors(all_bits, y_ - 1, false);
        bool was_active = true;
        while (y_-- > 0) {
            const Page& page = *pages_[y_ / chunk_size];
            const int y = y_ & last_in_chunk;
            const Mask walls = page.wall[y];
            const bool is_active = page.is_active(y);
            for_each_bit(walls & ~walls_below, [&](int x) HWY_ATTR { meet_roof(x); });
            if (const Mask floors = ~walls & walls_below; floors != 0) leave_floors(floors, y_, is_active);
            if (is_active) {
                shear(page, y);
                stack(page, y);
            } else if (was_active) {
                left_border_.restart(0);
                right_border_.restart(0);
                gaps_.fill(wide_gap);
                remainders_.fill(dither_.across);
            }
            was_active = is_active;
            walls_below = walls;
        }
        raise_bubbles();
        return std::move(leftovers_);
    }

private:
    void start_map(const Page& page) {
        walled_columns_.push_back(union_of(page.wall));
        int* map = &board_.sources[page.first];
        for (const Mask walls : page.wall)
            for (int x = 0; x < chunk_size; x += columns_at_once, map += columns_at_once)
                hn::StoreU(hn::IfThenElseZero(lanes_in(integers, walls >> x), all(Marker::wall)), integers,
                           map);
        gaps_.fill(wide_gap);
        remainders_.fill(dither_.across);
    }

    int& map_at(int x, int y) const { return map_[y * chunk_size + x]; }
    int cell_at(int x, int y) const { return pages_.front()->first + y * chunk_size + x; }
    int& top_of(int x) { return tops_[x + padding]; }
    int& gap_of(int x) { return gaps_[x + padding]; }

    /// Starts these columns afresh in a row, and finds their next roof.
    void leave_floors(Mask columns, int y, bool is_active) {
        for_each_bit(columns, [&](int x) HWY_ATTR {
            top_of(x) = y;
            gap_of(x) = is_active ? 0 : wide_gap;
            roofs_[x] = -1;
        });
        for (; y >= 0 && columns != 0; --y) {
            const int index = y / chunk_size;
            if ((columns & walled_columns_[index]) == 0) {
                y = index * chunk_size;
                continue;
            }
            const Mask roofed = columns & pages_[index]->wall[y & last_in_chunk];
            for_each_bit(roofed, [&](int x) HWY_ATTR { roofs_[x] = y; });
            columns ^= roofed;
        }
    }

    /// A column that has had no air must reach its roof. What it falls short by are holes.
    void meet_roof(int x) {
        for (int y = y_ + 1; gap_of(x) == 0 && y <= top_of(x); ++y) {
            map_at(x, y) = Marker::hole;
            leftovers_.holes.push_back(cell_at(x, y));
        }
    }

    /// A column that has been stacked higher than the one beside it leans on that one.
    HWY_INLINE Vector lean_at(int x) {
        constexpr int gentleness = 5;  // bits
        const Vector step =
            within(load(&top_of(x)) - load(&top_of(x - 1)), -5 * column_leeway, 5 * column_leeway);
        const Vector lean =
            hn::ShiftLeft<unit_bits - gentleness>(step - within(step, -column_leeway, column_leeway));
        return hn::IfThenElseZero(hn::Or(load(&gap_of(x)), load(&gap_of(x - 1))) == all(0), lean);
    }

    /// Works out `bounds_` for a row.
    HWY_INLINE void shear(const Page& page, int y) {
        const Mask walled = page.wall[y] | page.wall[y] << 1;
        const int first = -left_border_.pass(page.neighbor({-1, 0}), &page, y);
        bounds_.back() = chunk_size - right_border_.pass(&page, page.neighbor({1, 0}), y);
        const Vector tilting = all(tilting_of(y));
        const std::int16_t* fluxes = page.fluxes[y].data();
        for (int x = 0; x < chunk_size; x += columns_at_once) {
            const Vector flux = load(fluxes + x) + load(&page.tilts[y / block_size][x]) * tilting;
            const Vector wanted = hn::IfThenElse(lanes_in(integers, walled >> x), all(dither_.across),
                                                 load(&remainders_[x]) + flux + lean_at(x));
            const Vector steps = within(hn::ShiftRight<unit_bits>(wanted), -longest_step, longest_step);
            hn::Store(
                hn::IfThenElse(hn::FirstN(integers, x == 0 ? 1 : 0), all(first), hn::Iota(integers, x) - steps),
                integers, &bounds_[x]);
            hn::Store(within(wanted - hn::ShiftLeft<unit_bits>(steps), -most_remainder, most_remainder),
                      integers, &remainders_[x]);
        }
        Vector disorder = all(0);
        for (int x = 0; x < chunk_size; x += columns_at_once)
            disorder = hn::Or(disorder, load(&bounds_[x + 1]) - load(&bounds_[x]));
        if (!hn::AllFalse(integers, disorder < all(0))) restore_order(walled);
    }

    /// Makes the bounds rise along the row. Those at walls and borders stay, so nothing passes a wall.
    void restore_order(Mask walled) {
        for (int x = 1; x < chunk_size; ++x) {
            const int next_fixed = std::min(chunk_size, x + std::countr_zero(walled >> x));
            const int bound = std::min(std::max(bounds_[x], bounds_[x - 1]), bounds_[next_fixed]);
            remainders_[x] =
                std::clamp(remainders_[x] + (bound - bounds_[x]) * one_cell, -most_remainder, most_remainder);
            bounds_[x] = bound;
        }
    }

    HWY_INLINE void read_sources(const Page& page, int y) {
        parts_ = {page.neighbor({-1, 0}), &page, page.neighbor({1, 0})};
        std::array<Mask, 3> movers{};
        std::array<Mask, 3> plain{};
        for (int part = 0; part < 3; ++part) {
            const Page* each = parts_[part];
            if (each == nullptr) continue;
            movers[part] = each->movers(y);
            plain[part] = each->carried[y] & ~(each->loose[y] | each->tile->bubbles[y]);
            first_sources_[part] = each->index_of({0, y}) + (1 - part) * chunk_size;
        }
        movers_ = {movers[0], movers[1], movers[2]};
        plain_ = {plain[0], plain[1], plain[2]};
    }

    HWY_INLINE void stack(const Page& page, int y) {
        read_sources(page, y);
        for (int first = 0; first < chunk_size; first += columns_in_group) {
            const int low = bounds_[first] - 1;
            const int span = bounds_[first + columns_in_group] - low + 1;
            const bool gets_air = span <= chunk_size / 2 && (movers_.from(low) & bit_range(0, span - 1)) == 0;
            for (int x = first; x < first + columns_in_group; x += columns_at_once) {
                if (gets_air)
                    pass_air(x);
                else
                    for (Mask others = stack_simple_columns(x); others != 0; others &= others - 1)
                        stack_column(x + lowest_bit(others));
            }
        }
    }

    HWY_INLINE void pass_air(int x) {
        hn::Store(load(&gap_of(x)) + hn::Max(all(1), load(&bounds_[x + 1]) - load(&bounds_[x])), integers,
                  &gap_of(x));
        hn::Store(all(dither_.across), integers, &remainders_[x]);
    }

    /// Stacks the columns of one vector that get nothing but air, or that get up to two atoms which lie on
    /// their last one and have room. Returns the other columns.
    HWY_INLINE Mask stack_simple_columns(int x) {
        const hn::RebindToUnsigned<Integers> unsigned_integers;
        const Vector from = load(&bounds_[x]);
        const Vector count = load(&bounds_[x + 1]) - from;
        const Vector offset = from - all(bounds_[x]);
        const Vector wanted = hn::Min(count, all(2)) + hn::IfThenElseZero(count > all(1), all(1));
        const auto sources_in = [&](const WideMask& cells) HWY_ATTR {
            const auto window = hn::Set(unsigned_integers, static_cast<std::uint32_t>(cells.from(bounds_[x])));
            return hn::And(
                hn::BitCast(integers, window >> hn::BitCast(unsigned_integers, hn::And(offset, all(31)))),
                wanted);
        };
        const auto is_few = hn::And(count < all(3), offset < all(31));
        const auto gets_air = hn::And(is_few, sources_in(movers_) == all(0));
        const Vector gap = load(&gap_of(x));
        hn::Store(gap + hn::IfThenElseZero(gets_air, count), integers, &gap_of(x));

        const Vector top = load(&top_of(x));
        const auto gets_atoms =
            hn::And(hn::AndNot(gets_air, is_few), hn::And(sources_in(plain_) == wanted, gap == all(0)));
        const auto stacks = hn::And(gets_atoms, top - count > load(&roofs_[x]) - all(1));
        if (!hn::AllFalse(integers, stacks)) put_on_top(x, stacks, top, from, count);
        return bits_of(integers, hn::Not(hn::Or(gets_air, stacks)));
    }

    HWY_INLINE Vector source_of(Vector from) const {
        const Vector after =
            hn::IfThenElse(from < all(chunk_size), all(first_sources_[1]), all(first_sources_[2]));
        return from + hn::IfThenElse(from < all(0), all(first_sources_[0]), after);
    }

    /// The tops of neighboring columns lie close together, so this writes the few rows that they span.
    HWY_INLINE void put_on_top(int x, hn::Mask<Integers> stacks, Vector top, Vector from, Vector count) {
        const Vector first_row = hn::IfThenElse(stacks, top, all(-1));
        const Vector second_row = hn::IfThenElse(hn::And(stacks, count > all(1)), top - all(1), all(-1));
        const Vector first = source_of(from);
        const Vector second = source_of(from + all(1));
        const Vector next_top = top - hn::IfThenElseZero(stacks, count);
        hn::Store(next_top, integers, &top_of(x));
        const int end = hn::GetLane(hn::MinOfLanes(integers, hn::IfThenElse(stacks, next_top, all(INT32_MAX))));
        for (int y = hn::GetLane(hn::MaxOfLanes(integers, first_row)); y > end; --y) {
            const Vector row = hn::IfThenElse(first_row == all(y), first, load(&map_at(x, y)));
            hn::StoreU(hn::IfThenElse(second_row == all(y), second, row), integers, &map_at(x, y));
        }
    }

    /// Where an atom would go by its own speed, as far as its roof lets it.
    int free_place(int x, int rise) {
        constexpr int settling = static_cast<int>(settling_speed * one_cell);
        const bool settles = gap_of(x) > 0 && gap_of(x) <= widest_settling_gap;
        const int wish = y_ + ((rise + dither_.downward + (settles ? settling : 0)) >> unit_bits);
        return std::max(wish, roofs_[x] + 1);
    }

    /// An empty bubble beside a wall or on one is where a pump, a drain or a sponge has taken an atom. If it
    /// rose as other bubbles do, it would choke that intake.
    static bool is_at_intake(const Tile& tile, Point cell) {
        const auto walled = [&](Side side) { return tile.next_to(&Tile::wall, side, cell.y); };
        return has_bit(walled(left) | walled(right) | walled(down), cell.x);
    }

    bool stands_on_atom(int x, int y) const {
        return y + 1 < std::ssize(pages_) * chunk_size && map_at(x, y + 1) >= first_atom;
    }

    /// The row in column `x` for the atom that comes from `column` of a page. It is nothing for an atom of a
    /// jet that would be stacked far higher than its own speed takes it.
    std::optional<int> place_for(const Page& page, int column, int x, bool is_hole) {
        const int row = y_ & last_in_chunk;
        const int top = top_of(x);
        if (gap_of(x) == 0 && !has_bit(page.loose[row], column)) return top;
        const int wish = free_place(x, board_.rise_at(page, {column, row}));
        if (gap_of(x) > 0 || has_bit(page.films[row], column) || top - wish > jet_leeway)
            return std::min(top, wish);
        const bool is_squeezed_out =
            wish - top > jet_leeway && stands_on_atom(x, top) && top > roofs_[x] + 1 && !is_hole;
        return is_squeezed_out ? std::nullopt : std::optional(top);
    }

    /// The general case, for one column.
    void stack_column(int x) {
        const int row = y_ & last_in_chunk;
        for (int from = bounds_[x]; from < bounds_[x + 1]; ++from) {
            if (!has_bit(movers_.from(from), 0)) {
                ++gap_of(x);
                continue;
            }
            const int part = (from >> chunk_bits) + 1;
            const Page& page = *parts_[part];
            const int column = from & last_in_chunk;
            const bool is_ghost = has_bit(page.ghosts[row], column);
            const bool is_bubble = has_bit(page.tile->bubbles[row], column);
            const bool is_empty = is_bubble && has_bit(page.tile->empty[row], column);
            if (is_empty && dice_.roll(Chance(bursting_of_bubbles))) continue;
            const bool is_hole = is_ghost || (is_empty && is_at_intake(*page.tile, {column, row}) &&
                                              dice_.roll(Chance(closing_of_intakes)));

            const int source = first_sources_[part] + from;
            const std::optional<int> place = place_for(page, column, x, is_hole);
            gap_of(x) = 0;
            if (!place) {
                leftovers_.atoms.push_back({cell_at(x, top_of(x) + 1), source});
                continue;
            }
            const int y = *place;
            if (y <= roofs_[x]) {
                if (!is_hole) leftovers_.atoms.push_back({cell_at(x, y + 1), source});
                continue;
            }
            top_of(x) = y - 1;
            map_at(x, y) = is_hole ? Marker::hole : source;
            if (is_hole)
                leftovers_.holes.push_back(cell_at(x, y));
            else if (is_bubble)
                bubbles_.push_back({x, y});
        }
    }

    void raise_bubbles() {
        for (const auto [x, y] : bubbles_ | std::views::reverse)
            if (y > 0 && board_.is_in(&Tile::liquid, map_at(x, y - 1)) && dice_.roll(Chance(rising_of_bubbles)))
                std::swap(map_at(x, y), map_at(x, y - 1));
    }

    Board& board_;
    std::span<Page* const> pages_;
    int* map_;
    Dither dither_;
    Dice dice_;
    Border left_border_;
    Border right_border_;
    int y_ = 0;  ///< the row at hand, from the top of the strip

    std::vector<Mask> walled_columns_;  ///< by page

    // By column. The first two start with padding, for the column before the first.
    static constexpr int padding = columns_in_group;
    alignas(64) std::array<int, padding + chunk_size> tops_{};  ///< its lowest free row
    alignas(64) std::array<int, padding + chunk_size> gaps_{};  ///< the cells of air that it has had since its
                                                                ///< last atom
    alignas(64) std::array<int, chunk_size> roofs_{};           ///< the row of the next wall above
    alignas(64) std::array<int, chunk_size> remainders_{};      ///< of the flux through its left side
    alignas(64)
        std::array<int, chunk_size + 1> bounds_{};  ///< it gets the cells from its own bound to before the next

    // The row at hand, in its page and in those on each side.
    std::array<const Page*, 3> parts_{};
    std::array<int, 3> first_sources_{};  ///< what to add to a column for the number of its cell
    WideMask movers_;
    WideMask plain_;  ///< atoms that stay on the one under them

    std::vector<Point> bubbles_;
    Leftovers leftovers_;
};

Leftovers run_strip(Board& board, std::span<Page* const> strip, const World& world) {
    // These are the fractions of the R2 sequence (Roberts 2018), in 65,536ths. The seed picks where it starts.
    const auto step =
        static_cast<std::int64_t>((Dice(world.seed).bits() + static_cast<std::uint64_t>(world.tick)) % 65536);
    const auto offset = [&](std::int64_t fraction) {
        return static_cast<int>(step * fraction % 65536 >> (16 - unit_bits));
    };
    return Strip(board, strip, {offset(49471), offset(37345)},
                 world.dice().at(strip.front()->tile->position, Purpose::Bubbles))
        .run();
}

void mark_filled(const Board& board, Page& page) {
    for (int y = 0; y < chunk_size; ++y) {
        const int* sources = &board.sources[page.index_of({0, y})];
        page.filled[y] = 0;
        for (int x = 0; x < chunk_size; x += columns_at_once)
            page.filled[y] |= bits_of(integers, load(sources + x) > all(first_atom - 1)) << x;
    }
}

}  // namespace
}  // namespace scree::liquid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree::liquid {

HWY_EXPORT(run_strip);
HWY_EXPORT(mark_filled);

Leftovers shear_and_stack(Board& board, std::span<Page* const> strip, const World& world) {
    return HWY_DYNAMIC_DISPATCH(run_strip)(board, strip, world);
}

void find_filled(const Board& board, Page& page) {
    HWY_DYNAMIC_DISPATCH(mark_filled)(board, page);
}

}  // namespace scree::liquid
#endif
