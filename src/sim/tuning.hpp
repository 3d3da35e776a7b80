#pragma once

#include <cstddef>

#include "scree/base/random.hpp"
#include "scree/world/air.hpp"
#include "scree/world/atom.hpp"

/// The numbers that set how atoms behave, where no material does. Lengths are in cells, and times in ticks.
namespace scree::tuning {

/// A range that is sampled evenly.
struct Range {
    float low = 0;
    float high = 0;

    float pick(Random& random) const { return random.between(low, high); }
};

namespace powder {
/// A grain slides this many times more slowly under a liquid, and a slope slumps this many times more slowly.
inline constexpr int slowdown_in_liquid = 3;
inline constexpr float drag_of_liquid = 6;
/// One slide in this many has its slope looked at. Any slope worth slumping has many more.
inline constexpr int slides_per_look = 4;
/// A slope is measured over this many columns to each side, since single steps are all 0 or 1 high.
inline constexpr int half_window = 4;
/// Slopes within this of their repose, in rise for each column, are left to the sliding of grains.
inline constexpr float repose_tolerance = 0.1F;
/// A slope ends where this many columns differ by a third as many cells.
inline constexpr int flat_stretch = 15;
inline constexpr int lowest_heap = 6;
/// Cells² a tick for each cell of height, which makes a heap's time to slump grow with its size.
inline constexpr float mobility = 0.7F;
/// A cliff gives way no faster than a slope this much too steep, or it would outrun gravity.
inline constexpr float steepest_excess = 1.0F;
inline constexpr float steepest_in_shaft = 6;
/// Sliding grains run once their speed is worth this height, in cells, and then have this share of their
/// friction.
inline constexpr float running_friction = 0.55F;
inline constexpr float least_head = 3;
/// A heap is being poured if grains are falling within this many cells above its top.
inline constexpr int longest_gap_in_stream = 32;
/// They also lose this share of that height in each column.
inline constexpr float avalanche_drag = 0.0015F;
/// The most grains that they leave in a column in a tick.
inline constexpr float thickest_deposit = 3;
/// Under a liquid a slope is so slow that it can take this many ticks in one step.
inline constexpr int ticks_per_wet_step = 3;
/// Grains leave a neck at this times the root of gravity times its width. A wider opening is no neck, and nor
/// is one with a longer gap in its stream.
inline constexpr float beverloo_coefficient = 1;
inline constexpr int widest_neck = 96;
inline constexpr int longest_gap_in_neck = 6;
/// Grains that come at less than this share of what a neck can pass fall freely.
inline constexpr float crowded_share = 0.8F;
/// As `Atom::fall` has it. Packed grains that go down no faster can still slump.
inline constexpr int fastest_creep = 10;
/// A neck slows grains for this far below its mouth.
inline constexpr int thickest_lip = 4;
/// Cells a tick: the current that lifts a grain of twice the liquid's density. Each cell a tick beyond that
/// adds this chance in a tick.
inline constexpr float scouring_speed = 0.7F;
inline constexpr float scouring_rate = 0.4F;
/// Cells a tick, outward, for grains that pour over a brink.
inline constexpr Range pouring_speed{0.1F, 0.7F};
}  // namespace powder

/// The liquid solver has its own, in liquid/tuning.hpp.
namespace liquid {
/// In a current, atoms sink through a lighter liquid less often by two to this power; droplets, by two.
inline constexpr int halvings_of_sinking = 5;
/// Cells a tick. Grains do not land on liquid that is going down this fast.
inline constexpr float slowest_fall = 0.5F;
/// Cells a tick, for a lone drop.
inline constexpr int skating_speed = 2;
}  // namespace liquid

namespace splashes {
inline constexpr int widest_search = 24;
/// No more of a falling stack than this counts toward its splash.
inline constexpr int heaviest_stack = 16;
/// Droplets for each atom that lands, and each cell a tick of its speed. A drop merges with what it hits.
inline constexpr float droplets_of_grain = 0.08F;
inline constexpr float droplets_of_drop = 0.04F;
/// A droplet's speed, as shares of the impact's.
inline constexpr Range outward_share{0.02F, 0.28F};
inline constexpr Range upward_share{0.15F, 0.6F};
}  // namespace splashes

namespace gases {
/// An idle gas uses up its wander at one unit in this many ticks, and then may sleep.
inline constexpr int ticks_per_wander = 2;
/// Cells that it goes in a tick down the face of an uneven layer.
inline constexpr int longest_glide = 28;
inline constexpr int ticks_between_turns = 6;
/// Gases stride to spread under a ceiling; a flame keeps its shape.
inline constexpr int longest_stride = 3;
/// Cells a tick, for each unit of `spread`, by which gas strays from the wind that carries it.
inline constexpr float straying_speed = 0.5F;
/// Gas that the wind blows into more of itself passes the move on, by up to this many cells.
inline constexpr int longest_shunt = 6;
/// A gas this hot billows, as one that is fading does.
inline constexpr Heat billowing_heat = to_heat(60);
}  // namespace gases

namespace fire {
/// In each tick: that burning fuel sheds a flame, and that a burning liquid with no air goes out.
inline constexpr Chance shedding_chance{0.5};
inline constexpr Chance smothering_chance{0.125};
/// Cells a tick: the draft that makes a fire flare.
inline constexpr float fanning_speed = 1;
/// For each flame that is shed.
inline constexpr Chance ember_chance{0.0016};
/// Cells a tick.
inline constexpr Range ember_drift{-1, 1};
inline constexpr Range ember_rise{1, 2.8F};
/// A flame or a spark is gone in a moment, so it gets more tries than burning fuel does.
inline constexpr int flame_tries = 4;
inline constexpr Heat doused_heat = to_heat(90);
}  // namespace fire

namespace melts {
/// Setting a little below the melting point keeps an atom from flickering between the two.
inline constexpr int undercooling = 10 * heat_per_degree;
}  // namespace melts

namespace blasts {
/// Blasts within a square whose side is two to this power go off as one.
inline constexpr int merge_bits = 4;
/// The rest wait for the next tick, so that a world full of explosive cannot stall one.
inline constexpr std::size_t most_per_tick = 48;
inline constexpr float longest_reach = 96;
/// A ray's share of the blast's power. Unequal rays leave a ragged crater.
inline constexpr Range ray_share{0.85F, 1};
/// A ray loses one unit of power in each cell, and this much more for each unit of hardness that it breaks.
inline constexpr float cost_of_hardness = 0.12F;
/// The momentum that each cell of a body's face gets, for each unit of power that reaches it.
inline constexpr float push_of_power = 5;
/// Cells of gas that it gives off, for each unit of the square of its power.
inline constexpr float gas_of_power = 3;
/// Debris flies at a share of this times the root of the power that struck it, in cells a tick.
inline constexpr float debris_speed = 0.8F;
inline constexpr float least_throwing_power = 4;
inline constexpr float fastest_debris = 7;
inline constexpr Range debris_share{0.3F, 1};
/// Beside the way out of the crater, which counts as 1: how much debris follows its ray, and strays up or
/// aside.
inline constexpr float debris_follows_ray = 0.6F;
inline constexpr float debris_scatter = 0.2F;
inline constexpr int debris_per_firebrand = 8;
/// A cell fills with flame if its share of the power beats a pick from this.
inline constexpr Range scorching_share{0.35F, 2.5F};
}  // namespace blasts

namespace flight {
/// Cells a tick.
inline constexpr float fastest_flight = 12;
inline constexpr float terminal_speed = 7;  ///< of spray, which the air holds back
inline constexpr float slowest_bounce = 1.6F;
/// The shares of its speed that a particle keeps: into a surface, along it, and in each tick in a liquid.
inline constexpr float restitution = 0.3F;
inline constexpr float wet_restitution = 0.1F;
inline constexpr float kept_along = 0.6F;
inline constexpr float kept_in_liquid = 0.85F;
}  // namespace flight

namespace circuits {
/// A live wire gives a spark in each cell this often, on average. Materials count their chances by the spark.
inline constexpr int ticks_per_spark = 12;
/// How long a loose spark keeps a conductor live.
inline constexpr int jolt_ticks = 20;
/// Cells a tick, out of a spout.
inline constexpr float pumping_speed = 2;
/// A pump stops while the pressure at its spout is higher than this.
inline constexpr float stalling_pressure = 10 * atmosphere;
/// A magnet's pull on iron that touches it, in weights of that iron.
inline constexpr float magnet_pull = 6;
/// The most that a cell of magnet holds, in weights of an atom of water.
inline constexpr float magnet_hold = 150;
/// The pull is halved at this distance, plus the magnet's side. It ends at so many times that, or at the most.
inline constexpr float magnet_near = 4;
inline constexpr float magnet_reaches = 4;
inline constexpr float farthest_magnet = 96;
}  // namespace circuits

namespace fans {
inline constexpr int fan_range = 28;
/// Cells a tick, at the fan's face; it is half of that at the end of its range.
inline constexpr float blowing_speed = 3;
inline constexpr Range blown_drift{-0.3F, 0.3F};
inline constexpr Range blown_fall{-0.6F, 0};
}  // namespace fans

namespace life {
inline constexpr int sight = 24;
/// Cells that a creature looks at before each step.
inline constexpr int glances = 12;
/// How many steps pass, on average, between each of these.
inline constexpr int walker_turns = 40;
inline constexpr int walker_digs = 4;
inline constexpr int swimmer_turns = 60;
inline constexpr int swimmer_changes_depth = 3;
inline constexpr int swimmer_flops = 8;
inline constexpr int trunk_leans = 6;
inline constexpr int branch_leans = 2;
/// Cells a tick, for the grain that a digger kicks out.
inline constexpr Range spoil_drift{0.2F, 0.7F};
inline constexpr float spoil_rise = 1.6F;
/// One cell in this many of a tree's crown is left open.
inline constexpr int leaves_per_gap = 3;
/// A shoot that looks for light this often in vain, on average, stops growing.
inline constexpr int shoot_bears_dark = 200;
/// Cells. A look for light that gets this far without being stopped has found it.
inline constexpr int farthest_shade = 600;
}  // namespace life

namespace rays {
/// Cells a tick.
inline constexpr float light_speed = 8;
inline constexpr float radiation_speed = 3;
inline constexpr float bolt_speed = 6;
/// How far a bolt veers to the side for each cell that it comes down, at most.
inline constexpr float bolt_veer = 0.9F;
/// No more are given off while this many particles fly, so that a runaway reactor stays playable.
inline constexpr std::size_t particles_that_stop_rays = 12'000;
/// Cells, around the place where light meets a surface, from which its slope is found.
inline constexpr int slope_radius = 5;
/// The cosine of the angle within which a slope counts as straight or as diagonal, so that beams run true.
inline constexpr float true_slope = 0.985F;
}  // namespace rays

}  // namespace scree::tuning
