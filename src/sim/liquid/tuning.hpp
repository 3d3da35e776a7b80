#pragma once

#include "scree/world/air.hpp"

namespace scree::liquid {

// The numbers that set how liquid flows. Lengths are in cells, times in ticks, and masses in atoms of water.

// What is simulated.
/// The pressure of a disturbance reaches this many atoms of liquid. The rest of a vast lake is a wall.
inline constexpr int reach_of_pressure = 130'000;
/// Cells a tick. Liquid that moves this fast is such a disturbance.
inline constexpr float slowest_source = 0.5F;
/// That wall gives way once the pressures on its two sides differ by this much.
inline constexpr float strongest_margin = 4 * gravity;
/// A pool of fewer cells than this gets no pressure, unless it parts two spaces of air. It is too small for the
/// blocks, and the rounded outlines of bodies seal such crevices by accident.
inline constexpr int smallest_pressurized_pool = 24;

// Forces.
/// Cells a tick, along each axis.
inline constexpr float fastest_flow = 12;
/// The share of its density that liquid loses for each degree. Heat spreads faster than in life, and so this is
/// about four times water's.
inline constexpr float expansion_per_degree = 0.001F;
inline constexpr float most_expansion = 0.15F;
/// Lighter liquid counts as this heavy, which keeps the solve well conditioned.
inline constexpr float least_density = 0.05F;
/// A free surface is taken to be at least this many blocks from the middle of its MAC cell, for the same
/// reason.
inline constexpr float nearest_surface = 0.1F;
/// The kinematic viscosity, in cells² a tick, is this times (1 / spread² - 1).
inline constexpr float viscosity_scale = 0.2F;
/// Explicit diffusion is stable only up to a rate, so thick liquid takes several sweeps.
inline constexpr float most_diffusion_in_a_sweep = 0.2F;
inline constexpr int most_viscous_sweeps = 8;
inline constexpr float most_diffused_viscosity = most_diffusion_in_a_sweep * most_viscous_sweeps * 16;
/// Viscosity beyond that acts as a drag, as if there were a wall at this distance.
inline constexpr float viscous_reach = 30;
/// The viscosity that every liquid has toward walls.
inline constexpr float least_viscosity = 0.005F;
/// A thinner film runs down a wall as fast as one of this thickness. At its true speed, lava would set in its
/// vent.
inline constexpr float thinnest_film = 4;
/// Coefficients of skin friction: of a straight wall, and of a slope, which is a flight of steps.
inline constexpr float wall_friction = 0.003F;
inline constexpr float friction_of_steps = 0.02F;
/// Slow liquid loses this share of its speed in a tick, so that it comes to rest, unless it convects.
inline constexpr float damping = 0.004F;
/// A small pool loses this much more, divided by its atoms plus the second figure.
inline constexpr float damping_of_puddles = 8;
inline constexpr float puddle_offset = 200;
/// Liquid that is shallower than a block loses this much more, to its floor.
inline constexpr float damping_of_shallows = 0.05F;
/// Cells a tick, at which the damping is halved.
inline constexpr float undamped_speed = 1;
/// The PIC fraction: the share of its velocity that an atom takes from the grid in a tick. More is calmer.
inline constexpr float pic_fraction = 0.06F;
/// It is this low in liquid that hardly moves, since it acts as a viscosity and would stifle convection.
inline constexpr float pic_fraction_at_rest = 0.02F;
/// The same in the dry MAC cells at a free surface.
inline constexpr float pic_fraction_of_skin = 0.3F;
/// Thick liquid takes more, up to this.
inline constexpr float most_pic_fraction = 0.9F;

// The solve.
/// Cells a tick: the root mean square of the error in velocity at which it stops.
inline constexpr float tolerance = 0.003F;
/// Fast liquid may have this share of its speed more.
inline constexpr float relative_tolerance = 0.006F;
inline constexpr int most_iterations = 40;
/// The cells by which a MAC cell shrinks when its pressure rises by one unit. It gives sealed liquid a unique
/// pressure, and is about a tenth of water's own compressibility.
inline constexpr float compressibility = 2e-5F;

// Bodies.
/// The mass of the layer of liquid that each face of a body moves with it, in cells of that liquid.
inline constexpr float boundary_layer = 1;
/// The depth of the layer that a body shears in a thick liquid.
inline constexpr float sheared_depth = 3;
/// The coefficient of skin friction of a body.
inline constexpr float body_friction = 0.02F;
/// The most mass that one face exchanges its velocity with in a tick. A MAC cell could not give more.
inline constexpr float most_friction_of_a_face = 0.5F;
/// A slow body loses this share of its speed in a tick for each unit of its mass that it displaces. The grid
/// shows it in whole cells, and those steps would otherwise keep it rocking.
inline constexpr float damping_of_bobbing = 0.2F;
/// Cells a tick, at which that is halved.
inline constexpr float bobbing_speed = 0.2F;
/// Slow liquid at the surface beside a moving body loses this share of its speed in a tick, for the same
/// reason.
inline constexpr float damping_of_waterlines = 0.4F;
/// Cells a tick, at which that is halved.
inline constexpr float waterline_speed = 0.3F;
/// The rounding of a body's atoms to cells shifts its center, unless it has more than this many.
inline constexpr int largest_rounded_body = 200;
/// The most speed, in cells a tick, that fluid adds to a body's in one tick.
inline constexpr float hardest_shove = 8;
/// The share of the atoms that have found no room in trapped liquid for which its pistons make room in a tick.
inline constexpr float easing_of_trapped_liquid = 0.2F;
/// Air between a wet body and the ground that is no wider than this is a crack, and is not airtight.
inline constexpr int widest_crack = 6;

// Advection.
/// Cells a tick. Liquid over a gap of a few cells at the surface settles into it at this extra speed.
inline constexpr float settling_speed = 0.3F;
inline constexpr int widest_settling_gap = 3;
/// A column that has been stacked higher than its neighbor by more than this many cells sheds atoms to it.
inline constexpr int column_leeway = 2;
/// Liquid beside air that goes down faster than this is a jet. Blocks show a jet poorly, so its atoms stay
/// within this many cells of where their own speed takes them. Otherwise its errors would move all that is
/// stacked on it.
inline constexpr float slowest_jet = 1;
inline constexpr int jet_leeway = 1;
/// The chance in a tick that a bubble rises by a cell, and that an empty one bursts.
inline constexpr float rising_of_bubbles = 0.6F;
inline constexpr float bursting_of_bubbles = 0.02F;
/// The chance in a tick that liquid closes over an empty bubble at a wall.
inline constexpr float closing_of_intakes = 0.9F;
/// A leftover atom looks this far for a hole before it pushes a column up to the surface, and the reverse.
inline constexpr int reach_of_pairing = 6;
/// That column leans by a cell in at most this many.
inline constexpr int steepest_column = 12;
/// Cells a tick. Surface tension lifts no atom that is slower, or it would keep a pool stirring for ever.
inline constexpr float slowest_climb = 1;
/// Tension between two liquids acts this often, in chunks that are slower than this many cells a tick.
inline constexpr int ticks_between_rejoinings = 2;
inline constexpr float fastest_rejoining = 0.75F;

// Spray.
/// A pool of so few atoms in mid-air goes on as particles.
inline constexpr int largest_droplet = 6;
/// A surface that is thrown up faster than this many cells a tick, having gained the second figure within the
/// tick, sheds spray. Each cell a tick beyond the first adds this chance for an atom.
inline constexpr float slowest_slap = 0.3F;
inline constexpr float gentlest_slap = 0.2F;
inline constexpr float spray_rate = 2;
/// As a share of its speed.
inline constexpr float spray_scatter = 0.5F;
/// A jet breaks up if it rises at this many cells a tick and fills no more than this share of its blocks. Each
/// atom then leaves with this chance in a tick, and strays by this share of its speed.
inline constexpr float slowest_breaking_jet = 1.2F;
inline constexpr float thickest_breaking_jet = 0.8F;
inline constexpr float breaking_of_jets = 0.2F;
inline constexpr float jet_scatter = 0.06F;
/// Its drops get their speed from the pressure up to this many blocks upstream.
inline constexpr int reach_of_jets = 4;

// Sleep.
/// A pool is slow while its speeds, in cells a tick, are below these: as a root mean square, and at most.
inline constexpr float slow_speed = 0.08F;
inline constexpr float slow_top_speed = 0.5F;
/// Layers and beds that are finer than a block can keep a pool stirring at a little over those two speeds. So a
/// pool that stays under `restless_multiple` times them is levelled and put to sleep too, but it waits
/// `slowing_of_timer` times as long.
inline constexpr float restless_multiple = 2;
inline constexpr int slowing_of_timer = 8;
/// The blocks may give a few atoms at a surface a speed that moves nothing. So the top speed leaves out MAC
/// cells with this few atoms, and the mean is taken as if the pool had this many more atoms at rest.
inline constexpr float largest_speck = 2;
inline constexpr int atoms_of_rounding = 100;
/// A pool of so few atoms is also slow while its cells stay the same. The blocks are too coarse to see all that
/// may hold it back, and may give it a speed that moves nothing.
inline constexpr int largest_puddle = 64;
/// A pool with no speed above this has not started to move, and need not wait for its timer.
inline constexpr float motionless_speed = 0.003F;
/// The same for a pool that is hardly deeper than a block, or that is still being levelled in its sleep.
/// Levelling shows its layers better than the blocks do, and must not wake it by shifting the grains that float
/// on it.
inline constexpr float motionless_speed_in_levelling = 0.15F;
/// Levelling starts once a pool has been slow for this many ticks, plus this many times the square root of its
/// atoms, since a larger pool turns more slowly at the top of a swing. It sleeps after twice that time.
inline constexpr int least_wait = 16;
inline constexpr float wait_per_cell = 0.25F;
/// The timer stands while levelling finds a surface that is uneven by more than this many cells.
inline constexpr int most_unevenness = 3;
inline constexpr int ticks_between_levellings = 4;
/// The share of a surface's atoms that one levelling moves, if it is as runny as water.
inline constexpr float levelling_share = 0.25F;
/// A film crawls toward a ledge that is this near.
inline constexpr int longest_crawl = 256;
/// Liquid convects, and stays awake, while heat flows in it and it is this many degrees warmer two cells down.
inline constexpr int convecting_degrees = 2;
/// Air gets past liquid in an opening of this width.
inline constexpr int narrowest_neck = 2;
/// Liquid that hangs there, and is slower than this many cells a tick, lets an atom go with this chance.
inline constexpr float fastest_glug = 0.3F;
inline constexpr float glug_chance = 0.5F;

}  // namespace scree::liquid
