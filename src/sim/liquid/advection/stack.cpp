#include <ranges>

#include "sim/liquid/advection/shear.hpp"
#include "sim/liquid/advection/steps.hpp"
#include "sim/vector/targets.hpp"

// Highway includes this file again for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/liquid/advection/stack.cpp"
#include <hwy/foreach_target.h>

#include "sim/liquid/advection/intake-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::liquid::HWY_NAMESPACE {
namespace {

// The second half of "shear and stack". Each column stacks what the shear has brought it, bottom-up. Atoms
// cannot collide, and since neither step takes an atom past a wall, their L-shaped path crosses none.

using namespace stacking;

/// Where the walls of one row of blocks begin and end. Rows count from the lowest.
struct WallEdges {
    BlockRow roofs;   ///< walls that lie over an open cell
    BlockRow floors;  ///< open cells that lie on a wall
    /// The floors that have a roof under them in the same block. The others can be left before the block is
    /// stacked.
    BlockRow late_floors;
    Mask columns = 0;  ///< those that have any of these

    HWY_INLINE WallEdges(const Page& page, int top, Mask walls_below) {
        Mask roofed = 0;
        for (int row = 0; row < block_size; ++row) {
            const Mask walls = page.wall[top + block_size - 1 - row];
            roofed |= roofs[row] = walls & ~walls_below;
            floors[row] = ~walls & walls_below;
            late_floors[row] = floors[row] & roofed;
            columns |= walls ^ std::exchange(walls_below, walls);
        }
    }
};

/// More air than any rule asks about.
constexpr int wide_gap = chunk_size;

/// Offsets that round displacements. They are the same everywhere, so that what moves together stays together,
/// and they follow a low-discrepancy sequence in time, so that slow motion adds up.
struct Dither {
    int across;
    int downward;
};

class Strip {
public:
    Strip(ScratchBuffer& buffer, std::span<Page* const> pages, Dither dither, Random random)
        : buffer_(buffer),
          pages_(pages),
          map_(&buffer.sources[pages.front()->first]),
          dither_(dither),
          random_(random),
          shear_{.dither = dither.across} {}

    Leftovers run() {
        for (Page* page : pages_) start_map(*page);
        shear_.restart();
        gaps_.fill(wide_gap);
        for (int index = static_cast<int>(pages_.size()); index-- > 0;) {
            const Page& page = *pages_[index];
            parts_ = {page.neighbor({-1, 0}), &page, page.neighbor({1, 0})};
            for (int part = 0; part < 3; ++part)
                first_sources_[part] =
                    parts_[part] != nullptr ? parts_[part]->first + (1 - part) * chunk_size : 0;
            for (int top = chunk_size - block_size; top >= 0; top -= block_size)
                pass_blocks(page, top, index * chunk_size);
        }
        raise_bubbles();
        // The holes are listed only now, since the order in which they turn up depends on the vector width.
        for (int y = static_cast<int>(pages_.size()) * chunk_size; y-- > 0;)
            for (Mask holes = holes_in(y); holes != 0; holes ^= bit(highest_bit(holes)))
                leftovers_.holes.push_back(cell_at(highest_bit(holes), y));
        return std::move(leftovers_);
    }

private:
    void start_map(Page& page) {
        page.holes.fill(0);
        walled_columns_.push_back(union_of(page.wall));
        int* map = &buffer_.sources[page.first];
        std::array<Vector, chunk_size / columns_at_once> row;
        // Rows are mostly like the last one.
        for (Mask last = ~page.wall[0]; const Mask walls : page.wall) {
            if (std::exchange(last, walls) != walls)
                for (int x = 0; x < chunk_size; x += columns_at_once)
                    row[x / columns_at_once] =
                        hn::IfThenElseZero(lanes_in(integers, walls >> x), all(Marker::wall));
            for (const Vector markers : row)
                hn::Store(markers, integers, std::exchange(map, map + columns_at_once));
        }
    }

    /// Takes the four rows of a page from `top` on. The page starts at row `page_top` of the strip.
    HWY_INLINE void pass_blocks(const Page& page, int top, int page_top) {
        const bool is_active = (page.active_rows >> top & Block::row) != 0;
        const WallEdges edges(page, top, std::exchange(walls_below_, page.wall[top]));
        const int lowest = y_ = page_top + top + block_size - 1;
        if (std::exchange(was_active_, is_active) && !is_active) {
            shear_.restart();
            for_each_bit(edges.roofs.front(), [&](int x) HWY_ATTR { meet_roof(x); });
            gaps_.fill(wide_gap);
        }
        if (is_active) {
            for (int x = 0; x < chunk_size; x += columns_at_once) lean(x);
            shear_.pass(page, top);
        }
        for (int row = 0; row < block_size && edges.columns != 0; ++row)
            leave_floors(edges.floors[row] & ~edges.late_floors[row], lowest - row, is_active);
        const BlockRow irregular = is_active ? stack_vectors(page, top, edges) : BlockRow{};
        for (int row = 0; row < block_size && (edges.columns | irregular.back()) != 0; ++row) {
            y_ = lowest - row;
            for_each_bit(edges.roofs[row], [&](int x) HWY_ATTR { meet_roof(x); });
            leave_floors(edges.late_floors[row], y_, is_active);
            if (const Mask columns = irregular[row] & ~page.wall[y_ & last_in_chunk]; columns != 0)
                stack_row(columns, shear_.rows[row]);
        }
    }

    /// Stacks the vectors in which no atom needs its own speed. Returns, by row, the columns that need the
    /// general case.
    HWY_INLINE BlockRow stack_vectors(const Page& page, int top, const WallEdges& edges) {
        BlockRow irregular;
        BlockRow skipped;
        Mask only_air = all_bits;
        Mask only_plain = all_bits;
        for (int row = 0; row < block_size; ++row) {
            irregular[row] = (row > 0 ? irregular[row - 1] : 0) | edges.late_floors[row];
            skipped[row] = page.wall[top + block_size - 1 - row] & edges.columns;
            only_air &= shear_.rows[row].gets_only_air;
            only_plain &= shear_.rows[row].gets_only_plain;
        }
        for (int x = 0; x < chunk_size; x += columns_at_once) {
            const int group = x / columns_in_group;
            const bool has_edges =
                (edges.columns >> (group * columns_in_group) & bit_range(0, columns_in_group - 1)) != 0;
            if (!has_edges && has_bit(only_air, group))
                hn::Store(load(&gap_of(x)) + all(block_size), integers, &gap_of(x));
            else if (!has_bit(only_plain, group) || !stack_plain_columns(x, top))
                stack_simple_columns(x, top, has_edges ? &skipped : nullptr, irregular);
        }
        return irregular;
    }

    int& map_at(int x, int y) const { return map_[y * chunk_size + x]; }
    int cell_at(int x, int y) const { return pages_.front()->first + y * chunk_size + x; }
    Mask& holes_in(int y) const { return pages_[y / chunk_size]->holes[y & last_in_chunk]; }
    int& top_of(int x) { return tops_[x + padding]; }
    int& gap_of(int x) { return gaps_[x + padding]; }

    /// Starts these columns afresh in a row, and finds their next roof.
    HWY_INLINE void leave_floors(Mask columns, int y, bool is_active) {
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

    /// A column that has had no air must reach its roof. What it falls short by are holes. The top of a
    /// closed world has no page over it, and so leaves none.
    void meet_roof(int x) {
        for (int y = y_ + 1; gap_of(x) == 0 && y <= top_of(x); ++y) {
            map_at(x, y) = Marker::hole;
            holes_in(y) |= bit(x);
        }
        gap_of(x) = wide_gap;
    }

    /// A column that has been stacked higher than the one beside it leans on that one.
    HWY_INLINE void lean(int x) {
        constexpr int gentleness = 3;  // bits
        const Vector step =
            within(load(&top_of(x)) - load(&top_of(x - 1)), -5 * column_leeway, 5 * column_leeway);
        const Vector flux = hn::IfThenElseZero(
            hn::Or(load(&gap_of(x)), load(&gap_of(x - 1))) == all(0),
            hn::ShiftLeft<unit_bits - gentleness>(step - within(step, -column_leeway, column_leeway)));
        const hn::Rebind<std::int16_t, Integers> shorts;
        hn::StoreU(hn::DemoteTo(shorts, load(&shear_.remainders[x]) + flux), shorts, &shear_.remainders[x]);
    }

    /// Of the columns of one vector, those that get nothing but air from a row, and those that get nothing but
    /// plain atoms. It may miss some.
    HWY_INLINE static std::pair<Chosen, Chosen> sort_columns(const ShearedRow& row, int x, Vector from,
                                                             Vector count) {
        const Chosen every = hn::FirstN(integers, columns_at_once);
        if (has_bit(row.gets_only_plain, x / columns_in_group)) return {count == all(0), every};
        if (has_bit(row.gets_only_air, x / columns_in_group)) return {every, every};
        const hn::RebindToUnsigned<Integers> unsigned_integers;
        const Vector offset = from - all(row.bounds[x]);
        const Vector wanted = hn::Min(count, all(2)) + hn::IfThenElseZero(count > all(1), all(1));
        const auto sources_in = [&](const WideMask& cells) HWY_ATTR {
            const auto window =
                hn::Set(unsigned_integers, static_cast<std::uint32_t>(cells.from(row.bounds[x])));
            return hn::And(
                hn::BitCast(integers, window >> hn::BitCast(unsigned_integers, hn::And(offset, all(31)))),
                wanted);
        };
        const Chosen is_few = hn::And(count < all(3), offset < all(31));
        return {hn::And(is_few, sources_in(row.movers) == all(0)),
                hn::And(is_few, sources_in(row.plain) == wanted)};
    }

    /// Stacks the columns of one vector that get only plain atoms from all four rows. It does nothing, and
    /// returns false, unless they all lie on their last atom and have room.
    HWY_INLINE bool stack_plain_columns(int x, int top) {
        Intake intake;
        for (int row = 0; row < block_size; ++row) {
            const Vector from = load(&shear_.rows[row].bounds[x]);
            intake.add(row, from, load(&shear_.rows[row].bounds[x + 1]) - from);
        }
        const Vector room = load(&top_of(x)) - load(&roofs_[x]);
        if (!hn::AllFalse(integers, hn::Or(load(&gap_of(x)) > all(0), intake.count > room))) return false;
        put_on_top(x, top, intake);
        return true;
    }

    /// Stacks the columns of one vector for as long as each gets nothing but air, or atoms which lie on its
    /// last one and have room. From the first row in which that fails, the vector is irregular. The `skipped`
    /// cells, if there are any, get nothing.
    HWY_INLINE void stack_simple_columns(int x, int top, const BlockRow* skipped, BlockRow& irregular) {
        const Mask columns = bit_range(0, columns_at_once - 1) << x;
        const Vector room = load(&top_of(x)) - load(&roofs_[x]);
        Vector gap = load(&gap_of(x));
        Intake intake;
        intake.count = all(0);
        int row = 0;
#pragma GCC unroll 4
        for (; row < block_size; ++row) {
            const ShearedRow& sheared = shear_.rows[row];
            const Vector from = load(&sheared.bounds[x]);
            Vector count = load(&sheared.bounds[x + 1]) - from;
            if (skipped != nullptr) count = hn::IfThenZeroElse(lanes_in(integers, (*skipped)[row] >> x), count);
            const auto [gets_air, gets_atoms] = sort_columns(sheared, x, from, count);
            const Chosen fits = hn::AndNot(intake.count + count > room, hn::And(gets_atoms, gap == all(0)));
            if ((irregular[row] & columns) != 0 || !hn::AllTrue(integers, hn::Or(gets_air, fits))) break;
            gap = gap + hn::IfThenElseZero(gets_air, count);
            intake.add(row, from, hn::IfThenZeroElse(gets_air, count));
        }
        for (; row < block_size; ++row) {
            irregular[row] |= columns;
            intake.add(row, all(0), all(0));
        }
        hn::Store(gap, integers, &gap_of(x));
        if (!hn::AllFalse(integers, intake.count > all(0))) put_on_top(x, top, intake);
    }

    /// The tops of neighboring columns lie close together, so this writes the few rows that they span.
    template <class SourceOf>
    HWY_INLINE void put_on_top(int x, Vector taken, SourceOf source_of) {
        const Vector top = load(&top_of(x));
        hn::Store(top - taken, integers, &top_of(x));
        const Chosen takes = taken > all(0);
        const int end =
            hn::GetLane(hn::MinOfLanes(integers, hn::IfThenElse(takes, top - taken, all(INT32_MAX))));
        int y = hn::GetLane(hn::MaxOfLanes(integers, hn::IfThenElseZero(takes, top)));
        int* cells = &map_at(x, y);
        for (Vector index = top - all(y); y > end; --y, cells -= chunk_size, index = index + all(1))
            hn::Store(hn::IfThenElse(hn::AndNot(index < all(0), index < taken), source_of(index), load(cells)),
                      integers, cells);
    }

    /// For an intake from the four rows that start at `top`.
    HWY_INLINE void put_on_top(int x, int top, const Intake& intake) {
        std::array<Vector, block_size> cells;
        int first_column = 0;
        int last_column = 0;
        for (int row = 0; row < block_size; ++row) {
            cells[row] =
                intake.columns[row] + all(first_sources_[1] + chunk_size * (top + block_size - 1 - row));
            first_column |= shear_.rows[row].bounds[x];
            last_column |= shear_.rows[row].bounds[x + columns_at_once] - 1;
        }
        const auto within_page = [&](Vector index) HWY_ATTR { return intake.pick(cells, index) + index; };
        if (((first_column | last_column) & ~last_in_chunk) == 0)
            return put_on_top(x, intake.count, within_page);
        const Vector to_other_page = all(first_sources_[x < chunk_size / 2 ? 0 : 2] - first_sources_[1]);
        put_on_top(x, intake.count, [&](Vector index) HWY_ATTR {
            const Vector column = intake.pick(intake.columns, index) + index;
            return within_page(index) +
                   hn::IfThenZeroElse(hn::And(column, all(chunk_size)) == all(0), to_other_page);
        });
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

    /// The general case, for some columns of one row.
    void stack_row(Mask columns, const ShearedRow& sheared) {
        Traits traits(parts_, y_ & last_in_chunk);
        while (columns != 0) {
            const int x = lowest_bit(columns) & -columns_at_once;
            traits.read(sheared.bounds[lowest_bit(columns)], sheared.bounds[x + columns_at_once]);
            Vector from = load(&sheared.bounds[x]);
            const Vector end =
                hn::IfThenElse(lanes_in(integers, columns >> x), load(&sheared.bounds[x + 1]), from);
            for (; !hn::AllFalse(integers, from < end); from = from + all(1))
                stack_next(x, from, from < end, traits.at(hn::IfThenElseZero(from < end, from)));
            columns &= ~(bit_range(0, columns_at_once - 1) << x);
        }
    }

    /// Where atoms would go by their own speeds, as far as their roofs let them.
    HWY_INLINE Vector free_places(Vector traits, Vector gap, Vector roof) const {
        const Vector settling = hn::IfThenElseZero(hn::And(gap > all(0), gap < all(widest_settling_gap + 1)),
                                                   all(static_cast<int>(settling_speed * one_cell)));
        const Vector speed = hn::ShiftRight<Traits::flag_bits>(traits) + all(dither_.downward) + settling;
        return hn::Max(all(y_) + hn::ShiftRight<unit_bits>(speed), roof + all(1));
    }

    /// Gives some columns of one vector the cell that comes to each from a column of the row at hand.
    HWY_INLINE void stack_next(int x, Vector from, Chosen chosen, Vector traits) {
        const Vector top = load(&top_of(x));
        const Vector gap = load(&gap_of(x));
        const Vector roof = load(&roofs_[x]);
        const Vector wish = free_places(traits, gap, roof);
        const Chosen is_loose = Traits::has(traits, Traits::is_loose);
        const Chosen is_free = hn::Or(
            gap > all(0),
            hn::And(is_loose, hn::Or(Traits::has(traits, Traits::is_film), top - wish > all(jet_leeway))));
        const Vector place = hn::IfThenElse(is_free, hn::Min(top, wish), top);
        // The atom of a jet may be stacked far higher than its own speed takes it.
        const Chosen is_too_high = hn::AndNot(is_free, hn::And(is_loose, wish - top > all(jet_leeway)));
        const Chosen is_atom = hn::And(chosen, Traits::has(traits, Traits::moves));
        const Chosen is_usual = hn::AndNot(hn::Or(is_too_high, Traits::has(traits, Traits::is_bubble_or_ghost)),
                                           hn::And(is_atom, place > roof));
        hn::Store(hn::IfThenElse(is_usual, place - all(1), top), integers, &top_of(x));
        hn::Store(hn::IfThenZeroElse(is_usual, gap + hn::IfThenElseZero(hn::AndNot(is_atom, chosen), all(1))),
                  integers, &gap_of(x));

        alignas(64) std::array<int, columns_at_once> places;
        alignas(64) std::array<int, columns_at_once> sources;
        const Vector beside = hn::IfThenElse(from < all(0), all(first_sources_[0]), all(first_sources_[2]));
        const Vector first = hn::IfThenElse(hn::TestBit(from, all(chunk_size)), beside, all(first_sources_[1]));
        hn::Store(place, integers, places.data());
        hn::Store(first + from + all((y_ & last_in_chunk) * chunk_size), integers, sources.data());
        int* const columns = &map_at(x, 0);
        for_each_bit(bits_of(integers, is_usual), [&](int lane) HWY_ATTR {
            assert(map_at(x + lane, places[lane]) == Marker::air);
            columns[places[lane] * chunk_size + lane] = sources[lane];
        });
        for_each_bit(bits_of(integers, hn::AndNot(is_usual, is_atom)), [&](int lane) HWY_ATTR {
            stack_unusual({x + lane, places[lane]}, sources[lane],
                          has_bit(bits_of(integers, is_too_high), lane));
        });
    }

    /// For a bubble, a ghost, or an atom that may become a leftover.
    HWY_INLINE void stack_unusual(Point place, int source, bool is_too_high) {
        const auto [x, y] = place;
        const Page& page = buffer_.page_of(source);
        const Point start = ScratchBuffer::local_of(source);
        const bool is_bubble = has_bit(page.tile->bubbles[start.y], start.x);
        const bool is_empty = is_bubble && has_bit(page.tile->empty[start.y], start.x);
        Random random = random_.at(page.tile->origin() + start, Purpose::Bubbles);
        if (is_empty && random.sample(Chance(bursting_of_bubbles))) return;
        const bool is_hole =
            has_bit(page.ghosts[start.y], start.x) ||
            (is_empty && is_at_intake(*page.tile, start) && random.sample(Chance(closing_of_intakes)));
        gap_of(x) = 0;
        if (y <= roofs_[x] || (is_too_high && !is_hole && stands_on_atom(x, y) && y > roofs_[x] + 1)) {
            if (!is_hole) leftovers_.atoms.push_back({cell_at(x, y + 1), source});
            return;
        }
        assert(y <= top_of(x) && map_at(x, y) == Marker::air);
        top_of(x) = y - 1;
        map_at(x, y) = is_hole ? Marker::hole : source;
        if (is_hole)
            holes_in(y) |= bit(x);
        else if (is_bubble && random.sample(Chance(rising_of_bubbles)))
            bubbles_.push_back(place);
    }

    void raise_bubbles() {
        for (const auto [x, y] : bubbles_ | std::views::reverse)
            if (y > 0 && buffer_.is_in(&Tile::liquid, map_at(x, y - 1)))
                std::swap(map_at(x, y), map_at(x, y - 1));
    }

    ScratchBuffer& buffer_;
    std::span<Page* const> pages_;
    int* map_;
    Dither dither_;
    Random random_;
    Shear shear_;
    Mask walls_below_ = all_bits;
    bool was_active_ = true;
    int y_ = 0;  ///< the row at hand, from the top of the strip

    std::vector<Mask> walled_columns_;  ///< by page

    // By column. The first two start with padding, for the column before the first.
    static constexpr int padding = columns_in_group;
    /// Its lowest free row.
    alignas(64) std::array<int, padding + chunk_size> tops_{};
    /// The cells of air that it has had since its last atom.
    alignas(64) std::array<int, padding + chunk_size> gaps_{};
    /// The row of the next wall above.
    alignas(64) std::array<int, chunk_size> roofs_{};

    // The page at hand, and those on each side.
    std::array<const Page*, 3> parts_{};
    std::array<int, 3> first_sources_{};  ///< what to add to a column of the top row for the number of its cell

    std::vector<Point> bubbles_;  ///< those that rise by a cell, if there is liquid over them
    Leftovers leftovers_;
};

Leftovers run_strip(ScratchBuffer& buffer, std::span<Page* const> strip, const FluidAccess& world) {
    // These are the fractions of the R2 sequence (Roberts 2018), in 65,536ths. The seed picks where it starts.
    const auto step = static_cast<std::int64_t>(
        (Random(world.clock.seed).bits() + static_cast<std::uint64_t>(world.clock.tick)) % 65536);
    const auto offset = [&](std::int64_t fraction) {
        return static_cast<int>(step * fraction % 65536 >> (16 - unit_bits));
    };
    return Strip(buffer, strip, {offset(49471), offset(37345)}, world.clock.random()).run();
}

void mark_filled(const ScratchBuffer& buffer, Page& page) {
    for (int y = 0; y < chunk_size; ++y) {
        const int* sources = &buffer.sources[page.index_of({0, y})];
        Mask filled = 0;
        for (int x = 0; x < chunk_size; x += columns_at_once)
            filled |= bits_of(integers, load(sources + x) > all(first_atom - 1)) << x;
        page.filled[y] = filled;
    }
}

}  // namespace
}  // namespace scree::liquid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree::liquid {

HWY_EXPORT(run_strip);
HWY_EXPORT(mark_filled);

Leftovers shear_and_stack(ScratchBuffer& buffer, std::span<Page* const> strip, const FluidAccess& world) {
    return HWY_DYNAMIC_DISPATCH(run_strip)(buffer, strip, world);
}

void find_filled(const ScratchBuffer& buffer, Page& page) {
    HWY_DYNAMIC_DISPATCH(mark_filled)(buffer, page);
}

}  // namespace scree::liquid
#endif
