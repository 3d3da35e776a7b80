#include "sim/schedule/work_list.hpp"

#include "sim/rules/rules.hpp"
#include "sim/schedule/wake.hpp"
#include "sim/tuning.hpp"
#include "sim/vector/noise.hpp"
#include "sim/vector/targets.hpp"

// Highway includes this file again for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/schedule/work_list.cpp"
#include <hwy/foreach_target.h>

#include "sim/vector/cell_rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

// These return the cells that have one of `cells` beside them. The chunks to the sides are not read, so the
// cell at the end of the row is always included.
constexpr Mask on_left(Mask cells) {
    return cells << 1 | bit(0);
}
constexpr Mask on_right(Mask cells) {
    return cells >> 1 | bit(last_in_chunk);
}
constexpr Mask on_a_side(Mask cells) {
    return on_left(cells) | on_right(cells);
}

using namespace tuning::fire;

/// Searches the chunk's awake rows and their border once for anything that material `id` reacts with. If there
/// is none, the material is skipped in the remaining rows. A partner that arrives later in this tick wakes the
/// cells that it touches, so the reaction is only delayed.
HWY_NOINLINE void screen(View& view, MaterialId id) {
    view.unscreened.erase(id);
    const MaterialSet& partners = view.materials.partners_of(id);
    const Mask awake = view.home().awake_rows;
    for (int y = lowest_bit(awake) - 1; y <= highest_bit(awake) + 1; ++y)
        if (rows::among(view.chunk({0, y >> chunk_bits}).cells.row(material_plane, y & last_in_chunk),
                        partners) != 0)
            return;
    for (Mask left = awake; left != 0; left &= left - 1)
        if (partners.contains(view.chunk({-1, 0}).cells.material({last_in_chunk, lowest_bit(left)})) ||
            partners.contains(view.chunk({1, 0}).cells.material({0, lowest_bit(left)})))
            return;
    view.always_active.erase(id);
}

/// Builds the work list of one row, from vector comparisons of that row with those above and below it.
class Planner {
public:
    Planner(View& view, int y, WorkList& work)
        : view_(view),
          bands_(view.bands),
          cells_(view.home().cells),
          y_(y),
          work_(work),
          upper_(cells_at(-1).row(material_plane, (y - 1) & last_in_chunk)),
          own_(cells_.row(material_plane, y)),
          lower_(cells_at(1).row(material_plane, (y + 1) & last_in_chunk)) {}

    /// Finds the resting liquids that may trickle, and the resting grains that may slide.
    HWY_INLINE void plan_moves(Mask resting) {
        const Mask airy = rows::less_than(own_, bands_.first_loose);
        const Mask liquid = rows::among(own_, bands_.liquids);
        // A row that is read one cell to the side is wrong in its outermost cell, so that bit is set
        // separately.
        const Mask lighter_left = rows::less(own_ - 1, own_) | bit_if(is_lighter({-1, 0}, 0), 0);
        const Mask lighter_right =
            rows::less(own_ + 1, own_) | bit_if(is_lighter({1, 0}, last_in_chunk), last_in_chunk);
        const Mask airy_below = rows::less_than(lower_, bands_.first_loose);
        resting &= (lighter_left | lighter_right) & ~airy_below;
        if (resting == 0) return;

        const Mask liquid_below = rows::among(lower_, bands_.liquids);
        const Mask dives =
            (lighter_left & on_left(liquid & liquid_below) & (rows::less(lower_ - 1, own_) | bit(0))) |
            (lighter_right & on_right(liquid & liquid_below) &
             (rows::less(lower_ + 1, own_) | bit(last_in_chunk)));
        work_.trickling = resting & liquid & (dives | on_a_side(airy)) &
                          ~falling_in(cells_at(1), (y_ + 1) & last_in_chunk, bands_);

        const Mask open = airy | liquid;
        const Mask drop = open & (airy_below | liquid_below);
        Mask to_left = 0;
        Mask to_right = 0;
        for (int repose_run = 0; repose_run < wake_radius; ++repose_run) {
            to_left = on_left(drop | (open & to_left));
            to_right = on_right(drop | (open & to_right));
        }
        // A grain on one that is sinking is about to follow it.
        const Mask over_sinking =
            rows::equal_to(cells_at(1).row(fall_plane, (y_ + 1) & last_in_chunk), fall::sinking);
        work_.sliding = resting & ~liquid & (to_left | to_right) & ~over_sinking;
    }

    /// Finds the atoms that may burn, react, age, spark, drift or act by themselves.
    HWY_INLINE void plan_changes(Mask atoms) {
        brisk_ = view_.wind != nullptr ? view_.wind->windy_cells(y_) : 0;
        const Mask plain = rows::less_than(cells_.row(state_plane, y_), Atom::state_of(Mode::Burning));
        const Mask burning = burning_in(cells_, y_);
        Mask steady_igniters = 0;
        Mask flames = 0;
        Mask coals = 0;
        const Mask recovering = atoms & ~rows::less_than(cells_.row(state_plane, y_), idle_state);
        const Mask live = atoms & ~plain & ~burning & ~recovering;
        for_each_material(own_, atoms, [&](MaterialId id, Mask same) HWY_ATTR {
            const Material& material = view_.materials[id];
            // A swimmer's lifetime counts only while it is out of its liquid, so its own rule ages it.
            const bool ages = material.lifetime > 0 && material.behavior != Behavior::Swimmer &&
                              !material.lamp && !material.is_ray();
            if (material.ignites) (ages ? flames : steady_igniters) |= same;
            plan_working(material, same, same & live, same & recovering);
            if (view_.unscreened.contains(id)) screen(view_, id);
            if (view_.materials.starts_reactions(id) && view_.always_active.contains(id))
                work_.reacting |= same & touching(view_.materials.partners_of(id));
            if (ages) age(same & plain, Mode::Plain, material.lifetime);
            if ((same & burning) != 0) flames |= burn(same & burning, id);
            // An explosive burns for just one turn, so it must not skip any chance to ignite its neighbors.
            (material.burning.explosion > 0 ? steady_igniters : coals) |= same & burning;
            if (bands_.is_gas(id)) drift(same, material);
        });
        if ((steady_igniters | flames | coals) != 0) ignite(steady_igniters, flames, coals);
    }

private:
    HWY_INLINE const Cells& cells_at(int dy) const { return view_.chunk({0, (y_ + dy) >> chunk_bits}).cells; }

    HWY_INLINE bool is_lighter(Point side, int x) const {
        return view_.chunk(side).cells.material({last_in_chunk - x, y_}) < own_[x];
    }

    /// The cells that share a side with any of these materials.
    HWY_INLINE Mask touching(const MaterialSet& set) const {
        return rows::among(upper_, set) | on_a_side(rows::among(own_, set)) | rows::among(lower_, set);
    }

    HWY_INLINE Mask touching_ids_below(MaterialId limit) const {
        return rows::less_than(upper_, limit) | on_a_side(rows::less_than(own_, limit)) |
               rows::less_than(lower_, limit);
    }

    /// The cells that share a side or a corner with one of these materials that is not burning.
    HWY_INLINE Mask near_unlit(const MaterialSet& fuels) const {
        Mask found = 0;
        for (int dy = -1; dy <= 1; ++dy) {
            const int y = (y_ + dy) & last_in_chunk;
            const Mask fuel = rows::among(cells_at(dy).row(material_plane, y), fuels);
            if (fuel != 0) found |= fuel & ~burning_in(cells_at(dy), y);
        }
        return found | on_a_side(found);
    }

    /// Returns a mask in which each bit is set with this chance.
    HWY_INLINE Mask by_chance(Chance chance) const {
        const RowRoll roll(chance, view_.random);
        const Mask winners = rows::less_than(roll.bytes, static_cast<std::uint8_t>(roll.highest + 1));
        return roll.highest == UINT8_MAX ? all_bits : winners;
    }

    /// Advances the atoms' stage counters by random strides, so that they run out after `ticks` on average.
    /// Atoms whose counters run out are added to `expiring`.
    HWY_INLINE void age(Mask atoms, Mode mode, int ticks) {
        if (atoms == 0) return;
        constexpr int stages = Atom::stage_mask + 1;
        constexpr int mean_stride = 4;
        const float strides = static_cast<float>(stages) / static_cast<float>(mean_stride * ticks);
        const int scale = strides > 1 ? view_.random.round(strides) : 1;
        const Mask striding = atoms & by_chance(Chance(strides));
        // Uneven strides keep atoms that began together from ending together.
        const Mask short_ones = view_.random.bits();
        std::uint8_t* states = cells_.row_to_write(state_plane, y_);
        for (const auto& [cells, halves] : {std::pair{striding & short_ones, 1}, {striding & ~short_ones, 3}}) {
            const int stride = std::min(stages, scale * halves * mean_stride / 2);
            const Mask lasting = rows::less_than(states, Atom::state_of(mode, stages - stride));
            rows::add_where(cells & lasting, states, static_cast<std::uint8_t>(stride));
            work_.expiring |= cells & ~lasting;
        }
        view_.keep_awake(y_, atoms);
    }

    /// Returns the atoms that are in a wind strong enough to fan a fire. Such fuel flares, and burns twice as
    /// fast.
    HWY_INLINE Mask in_draft(Mask atoms) const {
        Mask fanned = 0;
        for (atoms &= brisk_; atoms != 0;) {
            const int block = AirCell::block_of({lowest_bit(atoms), y_});
            const Mask columns = bit_range(0, AirCell::size - 1) << (block % AirCell::across * AirCell::size);
            const Vec2 velocity = view_.wind->air_cells[block].middle;
            if (dot(velocity, velocity) > fanning_speed * fanning_speed) fanned |= atoms & columns;
            atoms &= ~columns;
        }
        return fanned;
    }

    /// Plans the turns of burning atoms, and keeps them hot. Returns those that flare in the wind, which light
    /// their neighbors as flames do.
    HWY_INLINE Mask burn(Mask atoms, MaterialId id) {
        const Material& fuel = view_.materials[id];
        const Burning& burning = fuel.burning;
        if (burning.explosion > 0) {
            work_.detonating |= atoms;
            return 0;
        }
        view_.burning.count(id, std::popcount(atoms));
        if (!burning.under_water) work_.dousing |= atoms & touching(bands_.dousers);
        if (fuel.behavior == Behavior::Liquid) work_.smothering |= atoms & by_chance(smothering_chance);
        if (burning.smolders) {
            // Buried fuel goes out before it gives any heat, or it would keep itself hot enough to light again.
            const Mask aired = atoms & touching_ids_below(bands_.first_loose);
            work_.smothering |= std::exchange(atoms, aired) & ~aired;
        }
        const Mask exposed = atoms & touching_ids_below(empty_id + 1);
        const Mask fanned = in_draft(exposed);
        work_.shedding |=
            fanned | (exposed & by_chance(burning.smolders ? smoldering_chance : shedding_chance));
        age(atoms & ~fanned, Mode::Burning, burning.ticks);
        age(fanned, Mode::Burning, (burning.ticks + 1) / 2);
        const Mask cool = atoms & colder_than(cells_, y_, burning.heat);
        if (cool == 0) return fanned;
        rows::fill_where(cool, cells_.row_to_write(heat_low_plane, y_), static_cast<std::int8_t>(burning.heat));
        rows::fill_where(cool, cells_.row_to_write(heat_high_plane, y_),
                         static_cast<std::int8_t>(burning.heat >> 8));
        return fanned;
    }

    HWY_INLINE void plan_working(const Material& material, Mask atoms, Mask live, Mask recovering) {
        if (material.powers && !material.is_battery()) work_.jolting |= atoms;
        if (live != 0) spark(live, material);
        const Mask idle = recovering != 0 && material.is_appliance() ? atoms & idle_in(cells_, y_) : 0;
        work_.drying |= recovering & ~idle;
        if (material.acts_by_itself()) work_.behaving |= atoms & ~idle;
        if (material.permeable) work_.seeping |= atoms;
        if (material.starves_in > 0)
            work_.hungering |= now_and_then(atoms, Chance(256.0 / material.starves_in));
        if (material.activity.possible()) work_.giving_off |= now_and_then(atoms, material.activity);
    }

    HWY_INLINE Mask now_and_then(Mask atoms, Chance chance) {
        view_.keep_awake(y_, atoms);
        return atoms & by_chance(chance);
    }

    HWY_INLINE void spark(Mask atoms, const Material& material) {
        if (!material.conducts || material.insulated) return;
        work_.sparking |= material.spark_heating > 0
                              ? atoms
                              : atoms & (near_unlit(bands_.fuels) | touching(bands_.electrolytes));
    }

    /// Chooses how each gas atom moves: with the wind, by billowing, or by spreading into a layer. Gas that is
    /// fading or hot stays awake anyway, so billowing costs it nothing extra.
    HWY_INLINE void drift(Mask atoms, const Material& gas) {
        if (const Mask riding = atoms & brisk_; riding != 0) {
            work_.riding |= riding;
            view_.keep_awake(y_, riding);
            atoms &= ~riding;
        }
        const Mask lively =
            gas.lifetime > 0 ? atoms : atoms & ~colder_than(cells_, y_, tuning::gases::billowing_heat);
        work_.spreading |= atoms & ~lively;
        if (lively == 0 || !gas.spread.possible()) return;
        work_.billowing |= lively & on_a_side(~atoms) & by_chance(gas.spread);
        view_.keep_awake(y_, lively);
    }

    /// Divides the sources of fire between the full `ignite` rule and the cheaper `kindle`. Only `flames` and
    /// `coals` (burning fuel) may take the cheaper rule, because ageing keeps them awake for another try.
    HWY_INLINE void ignite(Mask steady, Mask flames, Mask coals) {
        const Mask near_fuel = near_unlit(bands_.fuels);
        if (((steady | flames | coals) & near_fuel) == 0) return;
        const Mask eager = steady | near_unlit(bands_.tinder);
        work_.igniting = (steady | flames | coals) & near_fuel & eager;
        work_.kindling = (flames | (coals & by_chance(Chance(1.0 / flame_tries)))) & near_fuel & ~eager;
    }

    View& view_;
    const Bands& bands_;
    Cells& cells_;
    int y_;
    WorkList& work_;
    const std::uint8_t* upper_;
    const std::uint8_t* own_;
    const std::uint8_t* lower_;
    Mask brisk_ = 0;
};

HWY_INLINE void plan(View& view, Mask resting, Mask always_active, WorkList& work) {
    Planner planner(view, work.y, work);
    if (resting != 0) planner.plan_moves(resting);
    if (always_active != 0) planner.plan_changes(always_active);
}

/// Returns those of some grains that are falling and have a wall on their left, which may be at the edge of a
/// neck.
HWY_INLINE Mask lips_in_row(const View& view, int y, Mask grains) {
    if (grains == 0) return 0;
    const Mask walls = ~rows::less_than(view.home().cells.row(material_plane, y), view.bands.first_fixed);
    const bool follows_wall = view.bands.is_fixed(view.chunk({-1, 0}).cells.material({last_in_chunk, y}));
    grains &= ~walls & (walls << 1 | bit_if(follows_wall, 0));
    return grains == 0 ? 0 : grains & falling_in(view.home().cells, y, view.bands);
}

/// Returns the atoms of `flowing` that lie on a resting grain and have a significant horizontal speed.
HWY_INLINE Mask scouring_in_row(const View& view, int y, Mask flowing) {
    const Cells& under = view.chunk({0, (y + 1) >> chunk_bits}).cells;
    const std::uint8_t* lower = under.row(material_plane, (y + 1) & last_in_chunk);
    flowing &= ~flowing_in(under, (y + 1) & last_in_chunk);
    if (flowing != 0) flowing &= rows::equal_to(under.row(fall_plane, (y + 1) & last_in_chunk), fall::resting);
    if (flowing != 0) flowing &= rows::among(lower, view.bands.sliding);
    if (flowing == 0) return 0;
    const std::uint8_t* speeds = view.home().cells.row(speed_x_high_plane, y);
    return flowing & ~rows::among(lower, view.bands.liquids) & ~rows::equal_to(speeds, 0) &
           ~rows::equal_to(speeds, UINT8_MAX);
}

HWY_INLINE bool plan_row(View& view, int y, WorkList& work) {
    const Bands& bands = view.bands;
    const Chunk& chunk = view.home();
    const std::uint8_t* materials = chunk.cells.row(material_plane, y);
    const std::uint8_t* speeds = chunk.cells.row(fall_plane, y);
    const Mask due = chunk.awake[y] & ~chunk.moved[y] & ~rows::equal_to(materials, empty_id);
    if (due == 0) return false;

    const RowMaterials sorted(materials, due);
    const Mask liquid = sorted.among(bands.liquids);
    const Mask moving = due & ~rows::equal_to(speeds, fall::resting);
    const Mask struck = moving == 0 ? 0 : moving & rows::signed_less_than(speeds, 0);
    if (const Mask lips = lips_in_row(view, y, moving & ~liquid); lips != 0) view.report_lips(y, lips);
    const Mask flowing = (liquid & ~moving) == 0 ? 0 : liquid & ~moving & flowing_in(chunk.cells, y);
    Mask resting = due & ~(moving | flowing);
    if (resting != 0) resting &= sorted.among(bands.sliding);
    const Mask scouring = flowing == 0 ? 0 : scouring_in_row(view, y, flowing);
    Mask always_active = sorted.among(view.always_active);
    if (chunk.cells.has(state_plane))
        always_active |= due & ~rows::equal_to(chunk.cells.row(state_plane, y), 0);
    if ((struck | resting | always_active | scouring) == 0) return false;
    work = {.y = y, .splashing = struck, .scouring = scouring};
    plan(view, resting, always_active, work);
    return true;
}

bool plan_next_row(View& view, Mask& rows_left, WorkList& work) {
    while (rows_left != 0) {
        const int y = highest_bit(rows_left);
        rows_left ^= bit(y);
        if (plan_row(view, y, work)) return true;
    }
    return false;
}

}  // namespace
}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(plan_next_row);

bool list_work(View& view, Mask& rows_left, WorkList& work) {
    return HWY_DYNAMIC_DISPATCH(plan_next_row)(view, rows_left, work);
}

}  // namespace scree
#endif
