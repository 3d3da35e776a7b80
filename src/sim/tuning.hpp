#pragma once

#include <cstddef>

#include "scree/base/random.hpp"
#include "scree/world/air.hpp"
#include "scree/world/atom.hpp"

/// The tuning constants for atoms, apart from those that materials set. Lengths are in cells, and times in
/// ticks.
namespace scree::tuning {

/// A range from which values are sampled uniformly.
struct Range {
    float low = 0;
    float high = 0;

    float pick(Random& random) const { return random.between(low, high); }
};

namespace powder {
/// The factor by which a grain slides more slowly under a liquid.
inline constexpr int slowdown_in_liquid = 3;
/// The factor by which a slope slumps more slowly under a liquid.
inline constexpr float drag_of_liquid = 6;
/// One sliding grain in this many checks whether its slope is too steep. A slope that needs to slump has many
/// more slides than this, so it is still found.
inline constexpr int slides_per_look = 4;
/// The gradient of a slope is measured over this many columns to each side, because a single step is nearly
/// always 0 or 1 cell high.
inline constexpr int half_window = 4;
/// The margin above the angle of repose, in cells of rise per column, within which a slope does not slump and
/// is left to the sliding rule.
inline constexpr float repose_tolerance = 0.1F;
/// The length, in columns, of the flat ground that ends a slope. Ground is flat if its height changes by less
/// than a third of this length.
inline constexpr int flat_stretch = 15;
/// The height, in cells, below which a heap does not slump and is left to the sliding rule.
inline constexpr int lowest_heap = 6;
/// The diffusion coefficient of a slope, in cells² per tick, for each cell of the heap's height. With this
/// scaling, a heap's time to slump grows in proportion to its size.
inline constexpr float mobility = 0.7F;
/// The cap on the excess gradient that drives slumping, in cells of rise per column. Without it, a cliff would
/// give way faster than free fall.
inline constexpr float steepest_excess = 1.0F;
/// The same cap for a surface with a shaft in it, whose two walls would otherwise nearly cancel.
inline constexpr float steepest_in_shaft = 6;
/// The fraction of its static friction that a running avalanche feels.
inline constexpr float running_friction = 0.55F;
/// The velocity head v² / 2g, in cells, above which sliding grains run as an avalanche.
inline constexpr float least_head = 3;
/// A heap counts as being poured if a grain is falling within this many cells above its top.
inline constexpr int longest_gap_in_stream = 32;
/// The fraction of its velocity head that an avalanche loses in each column, in addition to friction.
inline constexpr float avalanche_drag = 0.0015F;
/// The most grains that an avalanche deposits in one column in a tick.
inline constexpr float thickest_deposit = 3;
/// The time step, in ticks, of a slope under a liquid. Such a slope moves slowly enough for a long step.
inline constexpr int ticks_per_wet_step = 3;
/// The coefficient C in Beverloo's law, by which grains leave a neck at the speed C sqrt(gravity * width).
inline constexpr float beverloo_coefficient = 1;
/// An opening must be narrower than this many cells to count as a neck.
inline constexpr int widest_neck = 96;
/// An opening is not a neck if the stream of grains across it has a gap of more than this many cells.
inline constexpr int longest_gap_in_neck = 6;
/// The fraction of a neck's capacity above which it slows the grains. A thinner stream falls freely.
inline constexpr float crowded_share = 0.8F;
/// The highest speed at which packed, descending grains still count as part of a heap and can slump. It is in
/// eighths of a cell per tick, like `Atom::fall`.
inline constexpr int fastest_creep = 10;
/// A neck slows grains for this many cells below its mouth.
inline constexpr int thickest_lip = 4;
/// The speed of current, in cells per tick, that starts to lift a grain of twice the liquid's density.
inline constexpr float scouring_speed = 0.7F;
/// The chance per tick that a grain is lifted, for each cell per tick by which the current exceeds that
/// threshold.
inline constexpr float scouring_rate = 0.4F;
/// The outward speed, in cells per tick, of grains that pour over the edge of a drop.
inline constexpr Range pouring_speed{0.1F, 0.7F};
}  // namespace powder

/// The constants for single atoms of liquid. Those of the liquid solver are in liquid/tuning.hpp.
namespace liquid {
/// In a current, the chance that an atom sinks through a lighter liquid is halved this many times. For a lone
/// droplet it is halved only about once.
inline constexpr int halvings_of_sinking = 5;
/// The downward speed of liquid, in cells per tick, from which falling grains follow it and do not land on it.
inline constexpr float slowest_fall = 0.5F;
/// The speed, in cells per tick, at which a lone drop glides along the ground.
inline constexpr int skating_speed = 2;
/// Liquid that seeps through a permeable solid also passes this many swimmers on its near side, and a film of
/// this many cells on its far side.
inline constexpr int thickest_seepage = 4;
}  // namespace liquid

namespace splashes {
/// How far to the side, in cells, a splash looks for surface liquid to throw up.
inline constexpr int widest_search = 24;
/// The most atoms of a falling stack that count toward the size of its splash.
inline constexpr int heaviest_stack = 16;
/// The number of droplets that a landing grain throws up, for each cell per tick of its impact speed.
inline constexpr float droplets_of_grain = 0.08F;
/// The same for a landing drop, which throws up fewer because it merges with what it hits.
inline constexpr float droplets_of_drop = 0.04F;
/// A droplet's sideways and upward speeds, as fractions of the impact speed.
inline constexpr Range outward_share{0.02F, 0.28F};
inline constexpr Range upward_share{0.15F, 0.6F};
}  // namespace splashes

namespace gases {
/// An idle gas atom has a budget for sideways moves, called its wander. It spends one unit in this many ticks
/// on average, and may sleep when none is left.
inline constexpr int ticks_per_wander = 2;
/// The most cells that a gas atom moves in one tick along the face of an uneven layer.
inline constexpr int longest_glide = 28;
/// The mean number of ticks after which billowing gas picks a new direction at random.
inline constexpr int ticks_between_turns = 6;
/// The longest sideways step, in cells, of a gas that spreads under a ceiling. A flame takes single steps, so
/// that it keeps its shape.
inline constexpr int longest_stride = 3;
/// The random sideways speed that is added to gas in the wind, in cells per tick for each unit of the
/// material's `spread`.
inline constexpr float straying_speed = 0.5F;
/// When the wind blows a gas atom into more of the same gas, the atom may go up to this many cells farther to
/// find a free cell, as if it had pushed the others along.
inline constexpr int longest_shunt = 6;
/// The temperature from which a gas billows (keeps moving at random), as a gas with a lifetime always does.
inline constexpr Heat billowing_heat = to_heat(60);
}  // namespace gases

namespace fire {
/// The chance per tick that burning fuel emits a flame.
inline constexpr Chance shedding_chance{0.5};
/// The same for fuel that smolders, unless the wind fans it.
inline constexpr Chance smoldering_chance{0.0078125};
/// The chance per tick that a burning liquid with no air beside it goes out.
inline constexpr Chance smothering_chance{0.125};
/// The wind speed, in cells per tick, above which a fire flares and burns twice as fast.
inline constexpr float fanning_speed = 1;
/// The chance that a newly emitted flame comes with an ember.
inline constexpr Chance ember_chance{0.0016};
/// An ember's initial sideways and upward speeds, in cells per tick.
inline constexpr Range ember_drift{-1, 1};
inline constexpr Range ember_rise{1, 2.8F};
/// The factor by which a flame or a spark is more likely than burning fuel to light a neighbor. It makes up for
/// their short lives.
inline constexpr int flame_tries = 4;
/// Soot reaches this many cells from the atom that leaves it.
inline constexpr int soot_reach = 6;
/// The highest temperature that fuel keeps when it is put out.
inline constexpr Heat doused_heat = to_heat(90);
}  // namespace fire

namespace melts {
/// How far below its melting point a molten atom freezes, in eighths of a degree. This hysteresis keeps it from
/// flickering between the two states.
inline constexpr int undercooling = 10 * heat_per_degree;
}  // namespace melts

namespace blasts {
/// Blasts in the same square of 2^merge_bits cells on a side are merged into one.
inline constexpr int merge_bits = 4;
/// The most blasts that go off in one tick. The rest wait, so that a world full of explosive cannot stall a
/// tick.
inline constexpr std::size_t most_per_tick = 48;
/// The cap on a blast's power, which is also its radius in open air, in cells.
inline constexpr float longest_reach = 96;
/// The fraction of the blast's power that each ray starts with. Unequal rays leave a ragged crater.
inline constexpr Range ray_share{0.85F, 1};
/// A ray loses one unit of power in each cell, and this much more for each unit of hardness that it breaks.
inline constexpr float cost_of_hardness = 0.12F;
/// The momentum that each cell of a body's face gets, for each unit of power that reaches it.
inline constexpr float push_of_power = 5;
/// The gas that a blast releases, in cells of open air, is this times the square of its power.
inline constexpr float gas_of_power = 3;
/// Debris flies at `debris_speed` * sqrt(power + `least_throwing_power`) cells per tick, where the power is
/// that of the ray that struck it. The speed is capped at `fastest_debris`, and then scaled by a sample from
/// `debris_share`.
inline constexpr float debris_speed = 0.8F;
inline constexpr float least_throwing_power = 4;
inline constexpr float fastest_debris = 7;
inline constexpr Range debris_share{0.3F, 1};
/// The direction of debris is a weighted sum, in which the direction out of the crater has weight 1. These are
/// the weights of the ray's own direction, and of the scatter upward and sideways.
inline constexpr float debris_follows_ray = 0.6F;
inline constexpr float debris_scatter = 0.2F;
/// One in this many pieces of flammable debris is set on fire.
inline constexpr int debris_per_burning_piece = 8;
/// An empty cell fills with flame if the fraction of the blast's power that reaches it exceeds a sample from
/// this range.
inline constexpr Range flame_share{0.35F, 2.5F};
/// A blast blackens what is left standing to this depth, in cells. The surface is blackened by a sample from
/// `scorch_share`, and each cell after it by `scorch_fading` times as much as the one before.
inline constexpr float scorch_depth = 7;
inline constexpr Range scorch_share{0.25F, 0.6F};
inline constexpr float scorch_fading = 0.78F;
/// A blast of at least this power has a shock wave, which goes this many times as far as its rays.
inline constexpr float weakest_shock = 10;
inline constexpr float shock_reach = 2.5F;
/// The shock wave breaks a pane of up to this many cells, if its `breaking_speed` is at most `shock_speed`. It
/// strikes it with `shock_power`.
inline constexpr int thickest_pane = 4;
inline constexpr double shock_speed = 160;
inline constexpr float shock_power = 6;
}  // namespace blasts

namespace flight {
/// The speed limit of a particle, in cells per tick.
inline constexpr float fastest_flight = 12;
/// The terminal velocity of liquid spray in air, in cells per tick.
inline constexpr float terminal_speed = 7;
/// A particle that hits a floor more slowly than this, in cells per tick, lands without bouncing.
inline constexpr float slowest_bounce = 1.6F;
/// The coefficient of restitution: the fraction of its normal speed that a particle keeps when it bounces.
inline constexpr float restitution = 0.3F;
/// The coefficient of restitution when the particle or the obstacle is a liquid.
inline constexpr float wet_restitution = 0.1F;
/// The fraction of its horizontal speed that a particle keeps when it bounces off a floor or a ceiling.
inline constexpr float kept_along = 0.6F;
/// A crumb of a solid does not land on a body that moves this fast, in cells per tick.
inline constexpr float fastest_bed = 0.25F;
/// The fraction of its velocity that a particle keeps in each tick inside a liquid.
inline constexpr float kept_in_liquid = 0.85F;
}  // namespace flight

namespace circuits {
/// The mean number of ticks between sparks in each cell of a live wire. Materials give their electrical chances
/// per spark, and not per tick.
inline constexpr int ticks_per_spark = 12;
/// The number of ticks for which a loose spark keeps a conductor live.
inline constexpr int jolt_ticks = 20;
/// The speed at which atoms leave a pump's spout, in cells per tick.
inline constexpr float pumping_speed = 2;
/// A pump stops while the pressure at its spout is higher than this.
inline constexpr float stalling_pressure = 10 * atmosphere;
/// The pull of a magnet on iron that touches it, as a multiple of that iron's weight.
inline constexpr float magnet_pull = 6;
/// The most force that one cell of magnet exerts, as a multiple of the weight of an atom of water.
inline constexpr float magnet_hold = 150;
/// A magnet's pull falls to half at this distance, in cells, plus the square root of the magnet's area.
inline constexpr float magnet_near = 4;
/// A magnet's range is this multiple of the distance at which its pull is halved.
inline constexpr float magnet_reaches = 4;
/// The cap on a magnet's range, in cells.
inline constexpr float farthest_magnet = 96;
/// The top speed of a grain that a magnet draws in, in cells per tick.
inline constexpr int fastest_drawn_grain = 3;
/// The pull, in weights of the grain, at which a magnet draws a grain through other powders.
inline constexpr float sifting_pull = 2;
/// A dynamo feeds its wire while it turns faster than this, in radians per tick. That is 5° a second.
inline constexpr float slowest_dynamo = 0.00145F;
}  // namespace circuits

namespace fans {
/// The distance, in cells, within which a fan throws loose atoms.
inline constexpr int fan_range = 28;
/// The speed, in cells per tick, at which a fan throws an atom at its face. It falls to half at the end of the
/// range.
inline constexpr float blowing_speed = 3;
/// The random horizontal and vertical speeds, in cells per tick, that are added to a thrown atom.
inline constexpr Range blown_drift{-0.3F, 0.3F};
inline constexpr Range blown_fall{-0.6F, 0};
}  // namespace fans

namespace thrusters {
/// The length of the plume of a thruster whose `spread` is 1, in cells. It must be within a cell rule's reach.
inline constexpr float plume_length = 28;
/// The gas that each open atom of that thruster gives off into a partial vacuum, in cells a tick. Without it,
/// the air that a lander's legs shut in would hold the lander down like a suction cup.
inline constexpr float gas_per_tick = 1;
}  // namespace thrusters

namespace life {
/// How far a creature can see, in cells.
inline constexpr int sight = 24;
/// The number of random cells that a creature examines before each step.
inline constexpr int sight_samples = 12;
/// The mean number of steps between random events in the life of a creature or a shoot. For example, a walker
/// picks a new direction once in `walker_turns` steps.
inline constexpr int walker_turns = 40;
inline constexpr int walker_digs = 4;
inline constexpr int swimmer_turns = 60;
inline constexpr int swimmer_changes_depth = 3;
inline constexpr int swimmer_flops = 8;
inline constexpr int trunk_leans = 6;
inline constexpr int branch_leans = 2;
/// The backward and upward speeds, in cells per tick, of the grain that a digging creature kicks out.
inline constexpr Range spoil_drift{0.2F, 0.7F};
inline constexpr float spoil_rise = 1.6F;
/// One cell in this many of a tree's crown is left open.
inline constexpr int leaves_per_gap = 3;
/// The mean number of failed searches for light after which a shoot stops growing.
inline constexpr int shoot_tries_in_dark = 200;
/// The height, in cells, that a search for light covers. If nothing stops it by then, it has found light.
inline constexpr int farthest_shade = 600;
}  // namespace life

namespace rays {
/// The speeds of the three kinds of ray, in cells per tick.
inline constexpr float light_speed = 8;
inline constexpr float radiation_speed = 3;
inline constexpr float bolt_speed = 6;
/// The most cells that a lightning bolt veers sideways for each cell that it descends.
inline constexpr float bolt_veer = 0.9F;
/// No new rays are emitted while this many are in flight, so that a runaway reactor stays playable.
inline constexpr std::size_t most_rays = 12'000;
/// The radius, in cells, of the area from which a surface normal is estimated where light strikes.
inline constexpr int slope_radius = 5;
/// A surface normal snaps to an axis or a diagonal if the cosine of the angle between them exceeds this. That
/// keeps beams exactly straight off flat and 45° mirrors.
inline constexpr float true_slope = 0.985F;
}  // namespace rays

}  // namespace scree::tuning
