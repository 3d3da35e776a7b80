#include "sim/falling/chunk_stack.hpp"
#include "sim/falling/columns.hpp"
#include "sim/tuning.hpp"
#include "sim/vector/targets.hpp"

// Highway includes this file again for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/falling/fall.cpp"
#include <hwy/foreach_target.h>

#include "sim/vector/cell_rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

/// One bottom-up sweep of a chunk, which drops, lands and sinks its powders and liquids a whole row at a time.
/// An atom's downward speed is its `fall` byte, in eighths of a cell per tick, and grows by one in each tick.
class Fall {
public:
    Fall(CellAccess& world, Chunk& chunk)
        : stack_(world.grid, chunk),
          bands_(world.materials->bands()),
          random_(world.clock.random().at(chunk.position, Purpose::Sink)),
          dither_(dither_at(world.clock.tick)) {
        find_airy(0, chunk_size);
        find_airy(chunk_size, static_cast<int>(airy_.size()));
    }

    /// Moves the atoms of row `y`, and returns the cells that they have left. `vacated` is the result for the
    /// row below.
    Mask run_row(int y, Mask vacated) {
        if (airy(y) == all_bits) return 0;
        const Mask loose = rows::less_than(stack_.materials(y), bands_.first_fixed) & ~airy(y);
        if (loose == 0) return 0;

        const Mask unsupported = loose & airy(y + 1);
        Mask dropping = unsupported;
        if (unsupported != 0) {
            if (const Mask liquid = unsupported & liquids(y); liquid != 0)
                dropping &= ~left_to_flow(y, liquid) & ~held_by_bubbles(y, liquid & vacated);
            if (dropping != 0) dropping &= ~held_in_neck(y, unsupported) & ~magnetized(y);
        }
        const Mask supported = loose & ~unsupported;
        const Mask sunk = supported == 0 ? 0 : land_and_sink(y, supported, vacated);
        if (dropping != 0) drop(y, dropping);
        return dropping | sunk;
    }

private:
    /// Returns the offset with which this tick rounds speeds from eighths of a cell to whole cells. The whole
    /// world uses one offset, so atoms that fall together stay together. The offsets come in bit-reversed order
    /// (ordered dithering), which keeps the motion smooth.
    static int dither_at(std::int64_t tick) {
        constexpr std::array<int, fall::units_per_cell> offsets{0, 4, 2, 6, 1, 5, 3, 7};
        return offsets[tick % fall::units_per_cell];
    }

    /// The rows must lie in one chunk.
    HWY_INLINE void find_airy(int y, int end) {
        const MaterialId first_loose = bands_.first_loose;
        for (const std::uint8_t* row = stack_.materials(y); y < end; ++y, row += chunk_size)
            airy_[y] = rows::less_than(row, first_loose);
    }

    Mask airy(int y) const { return airy_[y]; }
    Mask liquids(int y) const { return rows::among(stack_.materials(y), bands_.liquids); }
    Mask slower_than(int y, int speed) const {
        return rows::signed_less_than(stack_.falls(y), static_cast<std::int8_t>(speed));
    }

    Mask flowing(int y) const { return flowing_in(stack_.cells_at(y), y & last_in_chunk); }

    Mask magnetized(int y) const { return held_by_magnet_in(stack_.cells_at(y), y & last_in_chunk); }

    /// Returns the grains that `throttle_necks` has told to skip this tick, and clears their flag.
    Mask held_in_neck(int y, Mask unsupported) const {
        Cells& cells = stack_.cells_at(y);
        Mask held =
            unsupported & rows::equal_to(cells.row(heading_plane, y), static_cast<std::uint8_t>(held_by_arch));
        if (held == 0) return 0;
        held &= ~liquids(y);
        rows::fill_where(held, cells.row_to_write(heading_plane, y), 0);
        stack_.mark_dirty(y, held);
        return held;
    }

    /// Returns the liquid that this sweep leaves to the liquid solver: atoms that are flowing, and resting
    /// atoms with liquid above and an empty cell below. Pressure decides whether a mass of liquid falls or
    /// hangs.
    Mask left_to_flow(int y, Mask liquid) const {
        const Mask taken = liquid & flowing(y);
        const Mask still = taken == liquid ? 0 : liquid & slower_than(y, fall::slowest);
        if (still == 0) return taken;
        return taken | (still & liquids(y - 1) & rows::equal_to(stack_.materials(y + 1), empty_id));
    }

    /// Returns the atoms of `heavier`, which are liquid over liquid, that must not sink in this tick. The
    /// liquid solver separates flowing liquids by itself, in plumes, so this sweep mainly sinks the droplets
    /// that are too small for the solver to see.
    Mask slow_to_sink(int y, Mask heavier) {
        const Mask mixing = heavier == 0 ? 0 : heavier & (flowing(y) | flowing(y + 1));
        if (mixing == 0) return 0;
        const Mask droplet = ~rows::equal(stack_.materials(y - 1), stack_.materials(y)) |
                             ~rows::equal(stack_.materials(y + 1), stack_.materials(y + 2));
        Mask seldom = random_.bits();
        const Mask often = random_.bits();
        for (int halving = 1; halving < tuning::liquid::halvings_of_sinking; ++halving)
            seldom &= random_.bits();
        return mixing & ~(droplet & often) & ~seldom;
    }

    /// Returns the still liquid that lies on gas which has just risen. It must not drop into that gas, or a
    /// bubble would cross a lake in one tick.
    Mask held_by_bubbles(int y, Mask over_vacated) const {
        return over_vacated & ~rows::equal_to(stack_.materials(y + 1), empty_id) &
               slower_than(y, fall::slowest);
    }

    /// Returns the atoms of a row that will be slower than `speed` after this tick's acceleration.
    Mask will_be_slower(int y, int speed) const {
        return speed > fall::fastest ? all_bits : speed > fall::slowest ? slower_than(y, speed - 1) : 0;
    }

    /// Moves each atom of `moving` down by its speed, or until it is blocked. The speed is incremented in the
    /// destination row, because a write to the source row would stall the reads that follow it.
    void drop(int y, Mask moving) {
        stack_.mark_dirty(y, moving);
        airy_[y] |= moving;
        const auto spent_after = [&](int distance) HWY_ATTR {
            return will_be_slower(y, distance * fall::units_per_cell - dither_);
        };
        // A row mostly goes as far as the one below it, and one comparison confirms that for the whole way.
        const int unspent = (moving & spent_after(last_distance_ - 1)) == 0 ? last_distance_ - 1 : 0;
        for (int distance = 1; moving != 0; ++distance) {
            const Mask stopping =
                moving & ((distance > unspent ? spent_after(distance) : 0) | ~airy(y + distance + 1));
            if (stopping == 0) continue;
            last_distance_ = distance;
            exchange(y, y + distance, stopping);
            rows::increment_where(stopping, stack_.falls(y + distance), fall::slowest, fall::fastest);
            airy_[y + distance] &= ~stopping;
            moving &= ~stopping;
        }
    }

    /// Returns those of some falling grains that have caught up with falling liquid. They stay in flight,
    /// because at rest they would seal the liquid in like a lid.
    Mask chasing(int y, Mask grains) const {
        const Cells& lower = stack_.cells_at(y + 1);
        if (grains == 0 || !lower.has(speed_y_high_plane)) return 0;
        constexpr auto falling =
            static_cast<std::int8_t>(Current::at({0, tuning::liquid::slowest_fall}).speed_y >> 8);
        grains &= ~rows::signed_less_than(lower.row(speed_y_high_plane, (y + 1) & last_in_chunk), falling);
        if (grains != 0) stack_.mark_dirty(y, grains);
        return grains;
    }

    /// Handles the atoms that have something under them. They slow to the speed of a falling atom below, land,
    /// or sink through a lighter one. A hard, wet landing negates the speed, which asks the splash rule to run.
    /// Returns the cells whose atoms sank.
    Mask land_and_sink(int y, Mask supported, Mask vacated) {
        std::uint8_t* speeds = stack_.falls(y);
        const std::uint8_t* upper = stack_.materials(y);
        const std::uint8_t* lower = stack_.materials(y + 1);
        const Mask over_lower_id = rows::less(lower, upper);
        const Mask at_rest = rows::equal_to(speeds, fall::resting);
        if ((supported & (over_lower_id | ~at_rest)) == 0) return 0;

        const Mask liquid = liquids(y);
        const Mask falling = ~slower_than(y, fall::slowest);
        supported &= ~chasing(y, supported & falling & ~liquid);
        const Mask over_loose = supported & rows::less_than(lower, bands_.first_fixed);
        const Mask over_falling = over_loose & ~slower_than(y + 1, fall::slowest);
        const Mask over_lighter = over_loose & ~over_falling & over_lower_id;
        const Mask in_motion = supported & ~at_rest;
        if ((over_lighter | in_motion) == 0) return 0;

        const Mask over_liquid = liquids(y + 1);
        const Mask wet = liquid | over_liquid;
        const Mask stopping = in_motion & ~over_falling;
        // Only the lowest atom of a falling stack splashes. Those behind it meet an atom that is landing too.
        const Mask striking = stopping & wet & ~slower_than(y, fall::hard_landing) & ~landed_below(y);
        Mask heavier = over_lighter & wet & ~striking;
        if (heavier != 0) heavier &= ~magnetized(y) & ~magnetized(y + 1);
        landed_ = stopping & falling;
        landed_row_ = y;

        const Mask following = in_motion & over_falling;
        rows::limit_where(following, speeds, stack_.falls(y + 1));
        if (const Mask pouring = landed_ & ~striking & liquid; pouring != 0)
            hand_to_flow(y, pouring & (over_liquid | liquids(y - 1)));
        rows::fill_where(stopping & ~striking, speeds, fall::resting);
        rows::negate_where(striking, speeds);
        rows::fill_where(heavier, speeds, fall::sinking);
        stack_.mark_dirty(y, in_motion | heavier);
        if (heavier == 0) return 0;
        heavier &= ~vacated;
        return sink(y, heavier & ~slow_to_sink(y, heavier & liquid & over_liquid));
    }

    /// Passes liquid that has just landed to the liquid solver, with its falling speed as its velocity.
    /// Pressure will then turn that momentum aside.
    void hand_to_flow(int y, Mask landing) const {
        Cells& cells = stack_.cells_at(y);
        for (; landing != 0; landing &= landing - 1) {
            const Point cell{lowest_bit(landing), y};
            const std::int16_t speed = Current::at({0, fall::speed_of(cells.fall(cell))}).speed_y;
            cells.set(speed_y_low_plane, cell, static_cast<std::uint8_t>(speed));
            cells.set(speed_y_high_plane, cell, static_cast<std::uint8_t>(speed >> 8));
            cells.set(heading_plane, cell, in_current);
        }
    }

    Mask landed_below(int y) const { return landed_row_ == y + 1 ? landed_ : 0; }

    /// Swaps some of the `heavier` atoms with those below, and returns which. The choice is random, so that a
    /// sinking mass breaks into plumes and not stripes.
    Mask sink(int y, Mask heavier) {
        const Mask thick =
            rows::among(stack_.materials(y), bands_.thick) | rows::among(stack_.materials(y + 1), bands_.thick);
        const Mask one_in_two = random_.bits();
        Mask one_in_four = random_.bits();
        one_in_four &= random_.bits();
        const Mask sinking =
            heavier & ((thick & one_in_two & one_in_four) | (~thick & (one_in_two | one_in_four)));
        if (sinking != 0) exchange(y, y + 1, sinking);
        return sinking;
    }

    void exchange(int y, int lower_y, Mask cells) const {
        swap_atoms(stack_, y, lower_y, cells);
        stack_.mark_dirty(lower_y, cells);
    }

    ChunkStack stack_;
    const Bands& bands_;
    Random random_;
    int dither_;
    /// The cells of each row that hold only air or gas, down to the lowest row that an atom can examine. They
    /// are cached because reading materials back from a row that was just written would stall every row.
    std::array<Mask, chunk_size + fall::fastest / fall::units_per_cell + 3> airy_;
    int last_distance_ = 1;  ///< of the farthest drop in the last row that had any
    Mask landed_ = 0;
    int landed_row_ = 0;
};

Mask fall_rows(CellAccess& world, Chunk& chunk, Mask vacated) {
    if ((vacated | chunk.awake_rows) == 0) return 0;
    Fall sweep(world, chunk);
    for (int y = last_in_chunk; y >= 0; --y)
        if (vacated != 0 || has_bit(chunk.awake_rows, y)) vacated = sweep.run_row(y, vacated);
    return vacated;
}

}  // namespace
}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(fall_rows);

Mask fall_in_chunk(CellAccess& world, Chunk& chunk, Mask vacated) {
    return HWY_DYNAMIC_DISPATCH(fall_rows)(world, chunk, vacated);
}

}  // namespace scree
#endif
