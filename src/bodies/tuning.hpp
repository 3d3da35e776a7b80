#pragma once

#include <cstddef>

#include "scree/base/random.hpp"

/// The numbers that set how bodies feel and what they cost. Lengths are in cells, and times in ticks.
namespace scree::tuning {

namespace solver {
/// Box2D's velocity and position iterations in each step. More make stacks stiffer, and cost in proportion.
inline constexpr int velocity_iterations = 12;
inline constexpr int position_iterations = 6;
/// A body's top speed, in cells a tick. Terrain colliders are built at most this far ahead.
inline constexpr float fastest_body = 24;
/// A body's top angular speed, in radians a tick.
inline constexpr float fastest_spin = 1;
/// The range to which the mass of a body's atom is clamped, in atoms of water. Box2D cannot solve contacts
/// between masses that are too far apart.
inline constexpr float lightest_atom = 0.02F;
inline constexpr float heaviest_atom = 50;
/// The mass ratio that joints can hold in one step. A tick takes one more substep for each multiple of it.
inline constexpr float load_per_substep = 8;
/// A group with n welds counts as this times n² more of that ratio. Welds carry bending, which the solver
/// passes along a beam far more slowly than tension along a chain.
inline constexpr float load_per_weld = 1;
/// The limit on Box2D steps in one tick.
inline constexpr int most_substeps = 32;
/// The limit on (bodies + contacts) × substeps in a tick. In a crowded world, chains stretch and the frame rate
/// holds.
inline constexpr int substep_budget = 4000;
/// A tick takes one more substep for each multiple of this that a body in a stack bears, in its own weights.
inline constexpr float squeeze_per_substep = 3;
/// The limits on the substeps that stacks ask for, and on (bodies + contacts) × those substeps. They are lower
/// than those of joints, since every heap of debris is a stack too.
inline constexpr int most_substeps_of_stacks = 6;
inline constexpr int stack_budget = 1000;
}  // namespace solver

/// Limits that keep a tick short when bodies are tangled or fall apart.
namespace budget {
/// The budget for continuous collision in a tick, in visits to contacts. Each time of impact costs a pass over
/// all contacts, and new times of impact for the contacts of its body. When the budget is spent the search
/// stops, and only `Physics::stop_at_walls` keeps a fast body from tunneling.
inline constexpr int contact_visits = 300'000;
/// The cost of computing one time of impact, in visits.
inline constexpr int visits_per_time_of_impact = 50;
/// The limit on Box2D contacts (pairs of nearby shapes) is `base_contacts` plus `contacts_per_body` for each
/// body. Further pairs pass through each other until the count drops.
inline constexpr int base_contacts = 3000;
inline constexpr int contacts_per_body = 4;
/// The limit on one body's contacts. Box2D searches the body's whole list for each contact that it adds.
inline constexpr int contacts_of_one_body = 300;
/// The factor by which contacts with the ground may exceed the limits above.
inline constexpr int ground_reserve = 2;
/// When a world has more than `bodies_in_a_crowd` bodies, the smallest fragment that becomes a body grows by
/// one atom for every `bodies_per_atom_of_fragment` further bodies. Smaller fragments crumble.
inline constexpr std::size_t bodies_in_a_crowd = 100;
inline constexpr std::size_t bodies_per_atom_of_fragment = 4;
/// The ticks between rebuilds of damaged shapes. Burning bodies and terrain lose atoms in every tick.
inline constexpr int ticks_between_reshapes = 6;
/// A damaged body skips one rebuild for each `cells_per_reshape` cells of its bitmap, up to
/// `most_reshapes_skipped`.
inline constexpr int cells_per_reshape = 16'000;
inline constexpr int most_reshapes_skipped = 10;
}  // namespace budget

namespace shapes {
/// A body may have `base_parts` convex parts, plus one for each cell of its mean side length, up to
/// `most_parts`. A shape that needs more has its gaps closed, and if that fails it collides as its convex hull.
inline constexpr int base_parts = 24;
inline constexpr int most_parts = 300;
/// The limit on collider edges in one chunk of terrain. Terrain that needs more has its gaps closed too.
inline constexpr std::size_t most_edges = 256;
/// The largest radius with which gaps are closed (a morphological closing), in cells.
inline constexpr int widest_closing = 4;
/// A broken piece stays attached to a larger piece of at least `smallest_host` cells, if that piece's collider
/// covers at least one in every `cells_per_wedged_cell` of its cells.
inline constexpr std::size_t smallest_host = 64;
inline constexpr int cells_per_wedged_cell = 8;
/// How far a body's collider is inset, in cells. Box2D keeps shapes slightly apart, which would show as slits
/// in a stack.
inline constexpr float skin = 0.12F;
/// The tolerances for simplifying the ground's outline, in cells: how far it may cut into corners of solids and
/// of grains, and how far it may stand off hollows. Together they turn a staircase into a slope that a wheel
/// can roll on. A cut of half a cell would open a thin wall.
inline constexpr float solid_cut = 0.45F;
inline constexpr float grain_cut = 0.95F;
inline constexpr float ground_fill = 0.95F;
/// The area of the smallest hole that gets an outline, in cells. No body fits in a smaller one.
inline constexpr int smallest_hole = 4;
/// The area of the smallest heap of grains that gets a collider, in cells. Otherwise the ash and crumbs in the
/// holes of a wreck would jam it.
inline constexpr int smallest_heap = 16;
/// Horizontal edges are split at multiples of this many cells, so that a change at one end leaves the other
/// edges as they were.
inline constexpr int level_edge_length = 16;
/// How far, in cells, a body goes past the middle between two placements before the grid shows the second.
/// Without this, a body that trembles there would flicker, and pump the liquid beside it up the gap to a wall.
inline constexpr float placement_slack = 1.0F / 16;
}  // namespace shapes

namespace contact {
/// The friction coefficients of solid terrain and of heaps of grains.
inline constexpr float solid_friction = 0.6F;
inline constexpr float grain_friction = 0.9F;
/// The slowest collision that bounces or counts as an impact, in cells a tick.
inline constexpr float slowest_impact = 1;
/// Box2D's angular damping, per second, for ordinary bodies and for discs. A ball needs the higher value, or it
/// would never sleep.
inline constexpr float spin_damping = 0.1F;
inline constexpr float rolling_damping = 0.6F;
/// The top speed of a body that can support grains, in cells a tick. Grains on a faster body are not
/// semi-grounded.
inline constexpr float fastest_support = 0.35F;

/// The friction between a conveyor and any body. A rising belt is a staircase of cells, whose risers
/// must grip well enough to lift a crate.
inline constexpr float belt_friction = 2;
}  // namespace contact

namespace sails {
/// The factor C in the wind's force on a face: C × density × width × speed². It has no unit.
inline constexpr float drag_coefficient = 1.5F;
/// The wind is sampled as far from a body as the body is large, within this range of cells.
inline constexpr int shortest_wind_probe = 12;
inline constexpr int longest_wind_probe = 30;
/// A body is a balloon if this share of its atoms are lighter than `lightest_atom`.
inline constexpr float least_film = 0.25F;
/// No gas weighs a balloon down by more than this many times the air's weight.
inline constexpr float heaviest_gas = 4;
}  // namespace sails

namespace flight {
/// The density of the air through which a body moves, in atoms of water per cell. It is about seven times the
/// true density, so that wings work at the speeds of a small world while wood and stone still fall freely.
inline constexpr float still_air_density = 0.008F;
/// The factor C in the drag on a face, C × density × width × speed², for a blunt body and for a thin plate.
/// Each is half of the usual drag coefficient, which is 1 for a cube and 2 for a long plate.
inline constexpr float blunt_drag = 0.5F;
inline constexpr float plate_drag = 1;
/// The same factor for the hollow side of a thin shell. It is exaggerated, so that a small parachute works.
inline constexpr float canopy_drag = 5;
/// A part of a body is blunt if the body's length is at most `blunt_slenderness` times the part's thickness,
/// and is a thin plate from `plate_slenderness` on.
inline constexpr float blunt_slenderness = 6;
inline constexpr float plate_slenderness = 14;
/// The tolerance for simplifying a body's outline, in cells. It turns stair steps into slopes.
inline constexpr float outline_tolerance = 0.9F;
/// An edge of the outline is cut into panels of about `panel_width` cells, but into at most `most_panels`.
inline constexpr float panel_width = 5;
inline constexpr int most_panels = 12;
/// Another body shelters a thin plate from drag if it is nearer than the plate is long, up to this many cells.
inline constexpr int farthest_shelter = 48;
/// A body can have fins only if its outline has this share of the greatest possible skew.
inline constexpr float least_skew = 0.02F;
/// Whatever is wider than this multiple of a body's median width, plus one cell, is a fin.
inline constexpr float least_fin_span = 1.2F;
/// Fins lift as a plate does whose chord is this multiple of the square root of their area.
inline constexpr float fin_chord = 4;
/// The force of each open face of a thruster whose `spread` is 1, in weights of an atom of water.
inline constexpr float thrust_per_face = 120;
}  // namespace flight

namespace ploughing {
/// The bearing capacity factor Nq of a powder, as a multiple of the square of its passive pressure coefficient.
inline constexpr float bearing_factor = 2.3F;
/// The longest line of grains that a body can push, in cells.
inline constexpr std::size_t longest_slip = 1024;
/// How far below a body to look for another body that carries the grains, in cells.
inline constexpr int deepest_bed = 16;
/// The speed below which the resistance of grains is viscous, in cells a tick. A stalled blade creeps more
/// slowly than this.
inline constexpr float creep_speed = 1e-4F;
/// A face that retreats faster than this, in cells a tick, is no blade.
inline constexpr float retreat_speed = 0.01F;
/// The least speed at which a blade moves grounded grains, in cells a tick. A resting body must not dig in.
inline constexpr float digging_speed = 0.002F;
/// The least speed at which a blade cuts into a slope that it could ride up, in cells a tick.
inline constexpr float cutting_speed = 0.03F;
/// A blade that is faster than this, in cells a tick, throws the grains that it turns up.
inline constexpr float throwing_speed = 1.5F;
}  // namespace ploughing

namespace squeezing {
/// A squeezed body is solved with a mass whose weight is the load on it divided by this ratio.
inline constexpr float load_ratio = 4;
/// Its mass is left alone unless that would multiply it by more than this.
inline constexpr float least_scaling = 2;
/// The greatest load of a motor or a piston that counts, in atoms of water. A heavier body loads the joint that
/// jams it more, so without a limit the two would raise each other for ever.
inline constexpr float heaviest_drive = 1e6F;
/// The greatest force of a contact that is kept, in weights of an atom of water. It is over the weight of the
/// largest body. Box2D's impulses on a jammed body grow without end, and would pass what a save can hold.
inline constexpr float greatest_kept_force = 5e7F;
}  // namespace squeezing

namespace loads {
/// The height of the tallest heap that weighs on a body, in cells. Higher grains are assumed to form an arch.
inline constexpr int tallest_heap = 24;
/// The weight of each tick in the exponential moving average of a body's load. The reference for waking is an
/// average, so that a body which falls asleep while bobbing wakes again.
inline constexpr float load_smoothing = 0.1F;
/// A sleeping body wakes when its load changes by more than both of these: `waking_share` of the weight that it
/// puts on the ground, and the buoyancy of `waking_draft` cells of draft.
inline constexpr float waking_share = 0.1F;
inline constexpr float waking_draft = 0.8F;
/// The ticks for which a wet body ignores its loads after falling asleep. It stops abruptly, and the resulting
/// shock in the liquid must not wake it.
inline constexpr int ticks_of_grace = 20;
}  // namespace loads

namespace sleep {
/// A group of bodies sleeps when it has stayed within `leeway` cells for `ticks_to_settle` ticks, even if it
/// still bobs.
inline constexpr int ticks_to_settle = 100;
inline constexpr float leeway = 1.5F;
/// A body that creeps through a thick liquid more slowly than this, in cells a tick, counts as stuck. Its
/// weight does not wake it.
inline constexpr float slowest_creep = 0.006F;
/// A wet disc may sleep while it turns more slowly than this, in radians a tick.
inline constexpr float idle_spin = 0.05F;

/// The smallest change of speed that wakes a body, in cells a tick. A drizzle should not keep a crate awake.
inline constexpr float least_waking_speed = 0.02F;
}  // namespace sleep

namespace joints {
/// A pin's friction torque, as a share of the torque that lifts its body at the rim. It brings a swing to an
/// end.
inline constexpr float pin_friction = 0.002F;
/// A dynamo's friction torque, in the same unit.
inline constexpr float dynamo_friction = 0.01F;
/// The energy that the solver adds to a machine is taken back with this time constant, in ticks. A jolt adds
/// some and loses it again within a few ticks, and that should not brake the machine.
inline constexpr double energy_repayment_ticks = 30;
/// The most energy that a machine may owe, or have in credit, as the height in cells to which it would lift the
/// machine.
inline constexpr double energy_allowance = 0.5;
/// The greatest force of the mouse joint, in weights of the body that it holds.
inline constexpr float hand_strength = 40;
/// The frequency, in hertz, and the damping ratio of the mouse joint's spring.
inline constexpr float hand_hertz = 6;
inline constexpr float hand_damping_ratio = 0.9F;
/// A piston's default force is `piston_weights` times its body's weight, plus the weight of `piston_payload`
/// atoms of water.
inline constexpr float piston_weights = 4;
inline constexpr float piston_payload = 3000;
/// A driven joint that is this close to its limit stops driving, so that its bodies may sleep.
inline constexpr float arrived_cells = 0.2F;
inline constexpr float arrived_radians = 0.01F;
/// The length at which a winch stops winding in, in cells.
inline constexpr float shortest_rope = 2;
/// A winch stops winding in while its rope is stretched by this many cells. Otherwise its force would have no
/// limit.
inline constexpr float winch_slip = 1;
}  // namespace joints

namespace breaking {
/// The most blows that may wait for their turn.
inline constexpr std::size_t most_blows = 1000;
/// The limits for one tick on cracked cells, and on the total bitmap area of the bodies that are rebuilt.
inline constexpr std::size_t most_cracked = 1500;
inline constexpr int most_remade = 40'000;
/// A blow that would crack fewer than `fewest_cracked` cells does nothing, and a body of fewer than
/// `smallest_breakable` atoms breaks no further.
inline constexpr std::size_t fewest_cracked = 8;
inline constexpr int smallest_breakable = 40;
/// The energy needed to crack a cell, as a multiple of its kinetic energy at its breaking speed. Terrain takes
/// more, because it is held on all sides.
inline constexpr float cost_in_body = 0.25F;
inline constexpr float cost_in_terrain = 2;
/// Terrain cracks within `nearest_crack` cells of a blow, plus `crack_reach` times the striking body's
/// diagonal.
inline constexpr float nearest_crack = 4;
inline constexpr float crack_reach = 0.9F;
/// The shards nearest to a blow have about smallest_shard + shard_per_speed × v² cells, where v is the breaking
/// speed in cells a tick.
inline constexpr float smallest_shard = 8;
inline constexpr float shard_per_speed = 1.2F;
/// The distance from the blow, in cells, at which shards are twice as large. Their size grows linearly.
inline constexpr float doubling_distance = 5;
/// The share of the squared radial distance that the Voronoi metric ignores. More makes shards longer.
inline constexpr float radial_share = 0.7F;
/// The chance that a cell along a crack becomes a crumb. More would show cracks better, but crumbs land as
/// rubble and jam the shards.
inline constexpr Chance crumbling_chance{0.2};
/// Pieces fly apart at this share of the blow's speed.
inline constexpr float burst_share = 0.1F;
}  // namespace breaking

namespace cracking {
/// The elements of terrain that are solved in a tick, on average, while nothing is cracking.
inline constexpr int work_per_tick = 24;
/// The work, in elements solved, past which no further body is checked in a tick.
inline constexpr int most_work_in_a_tick = 200;
/// Remaking a cracked body costs about as much as solving one element for each so many of its atoms.
inline constexpr int atoms_per_element = 4;
/// How often, in ticks, a chunk in which heat is flowing is searched for solids that have softened.
inline constexpr int ticks_between_heat_checks = 30;
/// A moving body is checked once its urgency has passed this, which takes as many ticks under its own weight.
inline constexpr float due_urgency = 6;
/// The urgency that a moving body gains in a tick even if nothing touches it, since spin and fluids load it
/// too.
inline constexpr float urgency_of_free_flight = 0.25F;
/// A body of fewer atoms than this breaks no further under stress.
inline constexpr int smallest_body = 80;

/// One solve makes up to this many cracks, at least this many cells apart.
inline constexpr std::size_t most_cracks = 8;
inline constexpr float least_spacing = 24;
/// Each is overloaded by at least this share of the worst. A body needs more cracks at once than the terrain,
/// because a collision is over before the next solve.
inline constexpr float share_in_terrain = 0.8F;
inline constexpr float share_in_body = 0.5F;
/// A member of up to this many cells snaps right through. In a thicker one, a crack grows by the second figure.
inline constexpr int thickest_snap = 31;
inline constexpr int crack_growth = 6;
/// The top speed of the crumbs, in cells a tick.
inline constexpr float crumb_speed = 1.2F;
/// A crack sounds like a blow that shatters this many cells for each of its own.
inline constexpr int loudness = 6;
}  // namespace cracking

namespace collapse {
/// The size of the largest piece of terrain that can fall, in cells. It bounds the search for support.
inline constexpr std::size_t largest_piece = 30'000;
/// A cut piece that stands on grains is checked again until they have settled within this many cells of its
/// footing.
inline constexpr int reach_of_bed = 12;
/// A freed piece of up to `largest_lodged` cells crumbles if terrain is within `lodging_gap` cells on all four
/// sides.
inline constexpr std::size_t largest_lodged = 64;
inline constexpr int lodging_gap = 6;
/// Rubble sinks through a gap of up to this many cells, and falls as particles through a deeper one.
inline constexpr int deepest_sinking = 4;
/// Losses within this many cells of a trapped melt count as a vessel's contents.
inline constexpr int reach_of_melt = 6;
/// A liquid that is within this many degrees of its freezing point has just melted.
inline constexpr int fresh_melt_degrees = 8;
}  // namespace collapse

namespace walking {
/// The player's speeds, in cells a tick.
inline constexpr float walking_speed = 1;
inline constexpr float swimming_speed = 0.7F;
inline constexpr float jumping_speed = 2.6F;
/// The highest step that the player climbs without jumping, in cells.
inline constexpr int highest_climb = 5;
/// The player's acceleration on foot, in liquid and in the air, in cells per tick². The first also sets how
/// hard the player pushes.
inline constexpr float ground_acceleration = 0.5F;
inline constexpr float swimming_acceleration = 0.15F;
inline constexpr float air_control = 0.06F;
/// The player can stand on a contact if the vertical component of its unit normal is greater than this.
inline constexpr float least_support = 0.4F;
}  // namespace walking

}  // namespace scree::tuning
