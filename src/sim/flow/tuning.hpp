#pragma once

#include <cstddef>
#include "sim/gas/pockets.hpp"

namespace scree::flow {

using namespace gas;

// The numbers that set how liquid flows. Lengths are in cells, times in ticks, and masses in atoms of water.

// What is simulated.
/// Liquid with no current in it is looked at only this often, while something near it is awake.
inline constexpr int ticks_between_looks = 4;
/// A pool of so few atoms in mid-air goes on as particles.
inline constexpr int largest_droplet = 6;
/// Cells of plain liquid, beyond a tick's step, between the bulk and any block that has something else.
inline constexpr int thinnest_band = 1;
/// Blocks. What a body displaces must come out near it, or it would bob for ever.
inline constexpr int band_at_bodies = 3;
/// Blocks. Liquid that is farther from any bulk trades no atoms through it.
inline constexpr int widest_band = 5;
inline constexpr std::size_t trays_worth_sharing = 3 * tiles_worth_sharing;

// Forces.
/// Cells a tick, along each axis.
inline constexpr float fastest_flow = 12;
/// The share of its density that liquid loses for each degree. Heat spreads faster than in life, and so this is
/// about four times water's.
inline constexpr float expansion_per_degree = 0.001F;
inline constexpr float most_expansion = 0.15F;
/// Lighter liquid counts as this heavy, which keeps the solve well posed.
inline constexpr float least_density = 0.05F;
/// Viscosity, in cells² a tick, is this times (1 / spread² - 1).
inline constexpr float viscosity_scale = 0.2F;
/// What every liquid has toward walls, and its friction there for each cell a tick.
inline constexpr float least_viscosity = 0.005F;
inline constexpr float wall_friction = 0.004F;
/// A slope of cells is a flight of steps.
inline constexpr float friction_of_steps = 0.02F;
/// Each sweep of diffusion can only take so much. Viscosity beyond that of these many acts as a drag, as if
/// there were a wall at this distance.
inline constexpr int most_viscous_sweeps = 8;
inline constexpr float viscous_reach = 30;
/// A surface is taken to be at least this far from the middle of its block, which keeps the solve well posed.
inline constexpr float nearest_surface = 0.4F;
/// Cells a tick. A surface that goes down faster is taken to be in free fall.
inline constexpr float slowest_plunge = 0.5F;
/// Cells a tick. In faster liquid, the whole side of a block is open whatever its depth.
inline constexpr float slowest_rush = 1;
/// The share of a hole that liquid closes in on in a tick.
inline constexpr float hole_closing = 0.3F;

/// A body moves in whole cells, and leaves cracks behind it that would pass for sealed air and prop up a
/// piston. A pocket against it that is no wider than this shrinks by this share in a tick.
inline constexpr int widest_crack = 6;
inline constexpr float crack_closing = 0.05F;

/// The most speed, in cells a tick, that liquid gives a body in one tick.
inline constexpr float hardest_shove = 8;

/// A surface that a body throws up faster than this many cells a tick, having added the second figure within
/// the tick, sheds spray. Each cell a tick beyond the first adds this chance for an atom.
inline constexpr float slowest_slap = 0.6F;
inline constexpr float gentlest_slap = 0.2F;
inline constexpr float spray_rate = 0.9F;
/// As a share of its speed.
inline constexpr float spray_scatter = 0.5F;

// The solve.
/// Cells a tick: the root mean square of the error in velocity at which it stops.
inline constexpr float tolerance = 0.003F;
inline constexpr int most_iterations = 40;
/// Fewer bodies than this are left to the iterations, which take a few exactly.
inline constexpr int fewest_stand_ins = 12;
/// The share of the atoms that wait in shut-in liquid for which it makes room in a tick.
inline constexpr float crowd_easing = 0.03F;

// Moving atoms.
/// The share of an atom's velocity that it takes from the grid in each tick. More is calmer, and thicker.
inline constexpr float grid_share = 0.06F;
/// The same at a surface, where it stands for surface tension.
inline constexpr float skin_share = 0.3F;
/// Cells a tick. Slower liquid is left where it is.
inline constexpr float slowest_flow = 0.002F;
/// The same in a pool that is overturning, where buoyancy has to build up from next to nothing.
inline constexpr float slowest_convection = 0.0003F;
/// Cells a tick, beside the flow: for liquid that has air under it at a surface, and for a bubble.
inline constexpr float settling_speed = 0.4F;
inline constexpr float bubble_speed = 0.6F;
/// Eddies too small for the grid lift a sinking grain by up to this share of the flow's speed.
inline constexpr float turbulent_lift = 0.7F;
/// How far a spare atom looks for a gap, at its first, second and last try; and among how many at the last.
/// What is left goes to the surface, and roughens it.
inline constexpr int near_search = 3;
inline constexpr int far_search = 24;
inline constexpr int farthest_search = 96;
inline constexpr std::size_t most_far_gaps = 600;
/// In a tick and a column of chunks, of each of the last two.
inline constexpr int most_far_searches = 300;
/// How far an atom that sticks out of a surface goes to fill a hollow.
inline constexpr int reach_of_tension = 4;
/// Cells a tick. Slower liquid fills only the hollows that are no higher.
inline constexpr float slowest_climb = 1;
/// A spare that is slower than this many cells a tick looks for a gap around a point this far downstream.
inline constexpr float slow_current = 0.4F;
inline constexpr int look_ahead = 4;
/// Cells a tick. In a faster current, spares and gaps are paired through the bulk wherever they are.
inline constexpr float slowest_trade = 1.5F;
/// But not where it stretches by this share in a tick. Spares that crowd into an outlet belong beyond it.
inline constexpr float most_traded_stretch = 0.1F;
/// Steps of one push to the surface. All of a tick's may take this many of those, and this many more steps for
/// each atom that is carried; and so may its pulls.
inline constexpr int longest_push = 1500;
inline constexpr int pushes_for_any_pool = 10;
inline constexpr int steps_per_atom = 3;
/// A push or a pull that is turned aside more often than this is shut in, and only gropes about.
inline constexpr int most_detours = 48;
/// Cells that a spare with no way to the surface looks through. Beyond them any edge of its liquid will do.
inline constexpr std::size_t widest_jump = 2048;
/// For liquid that has found no space.
inline constexpr int ticks_between_retries = 8;

// Coming to rest.
/// Slow liquid loses this share of its speed in a tick, and this much more over its pool's atoms plus these.
inline constexpr float damping = 0.003F;
inline constexpr float damping_of_puddles = 8;
inline constexpr float smallest_puddle = 200;
/// Cells a tick, at which that is halved.
inline constexpr float undamped_speed = 1.5F;
/// A pool cannot be levelled under a body that its ripples keep awake, so those are damped this much more.
inline constexpr float damping_by_bodies = 0.02F;
/// Cells a tick, at which that is halved.
inline constexpr float rocking_speed = 0.3F;
/// A pool is calm once its head, in cells of depth, varies by less than these, as a deviation and as a range;
/// and its speeds are below these, as a root mean square and at most. Then it is levelled, and sleeps.
inline constexpr float calm_head = 0.6F;
inline constexpr float calm_head_range = 7;
inline constexpr float calm_speed = 0.06F;
inline constexpr float calm_top_speed = 0.4F;
/// Still liquid starts to flow at this range of head, if it deviates this much. Odd shapes can make a little
/// less seem to be there, so a pool that has no more than that, and is slower than this, is calm too.
inline constexpr float starting_head = 3.5F;
inline constexpr float starting_deviation = 0.75F;
inline constexpr float stuck_speed = 0.02F;
/// A pool that is as slow as that, and nowhere faster than this, is levelled while it flows. Its atoms would
/// take minutes over their last few cells.
inline constexpr float fastest_creep = 0.4F;
/// A pool with fewer links than this for each full node is a block or two deep. Blocks cannot tell its layers
/// apart, and may stir it for ever, so it is levelled at this many times those speeds.
inline constexpr float links_per_shallow_node = 1.5F;
inline constexpr float shallow_leeway = 6;
/// Rounding can keep a pool rippling for ever. So now and then there is a lull, in which one with no more head
/// and no more speed than this counts as calm.
inline constexpr int ticks_between_lulls = 1024;
inline constexpr int ticks_of_lull = 96;
inline constexpr float highest_ripple = 16;
inline constexpr float fastest_ripple = 0.6F;
/// Liquid that is heavier than what is under it by this share overturns.
inline constexpr float least_inversion = 0.003F;
/// The share of a calm surface's atoms that levelling moves at a look, if it is as runny as water.
inline constexpr float levelling_share = 0.25F;
/// A film crawls toward a ledge that is this near.
inline constexpr int longest_crawl = 256;
/// Air gets past liquid in an opening of this width.
inline constexpr int narrowest_neck = 3;
/// Liquid that hangs there, and is slower than this many cells a tick, lets an atom go with this chance.
inline constexpr float fastest_glug = 0.3F;
inline constexpr float glug_chance = 0.5F;

}  // namespace scree::flow
