#pragma once

#include <cstddef>

#include "scree/base/random.hpp"

/// The numbers that set how bodies feel and what they cost. Lengths are in cells, and times in ticks.
namespace scree::tuning {

namespace solver {
/// More make stacks stiffer, and cost in proportion.
inline constexpr int velocity_iterations = 12;
inline constexpr int position_iterations = 6;
/// Cells a tick. Colliders are laid this far ahead at most.
inline constexpr float fastest_body = 24;
/// Radians a tick.
inline constexpr float fastest_spin = 1;
/// In atoms of water, for one atom. Box2D cannot solve contacts between masses that are too far apart.
inline constexpr float lightest_atom = 0.02F;
inline constexpr float heaviest_atom = 50;
/// A jointed body holds this many times its mass in one step. Each further substep holds as much again.
inline constexpr float load_per_substep = 8;
inline constexpr int most_substeps = 32;
/// Bodies and contacts, summed over a tick's substeps. In a crowd, chains give instead of the frame rate.
inline constexpr int substep_budget = 4000;
}  // namespace solver

/// What keeps a tick short when bodies are tangled or fall apart.
namespace budget {
/// Each time of impact that Box2D finds costs a pass over all contacts, and new times for those of its body.
/// Past this many visits in a tick it looks for no more, and only the guard at walls stops a fast body.
inline constexpr int contact_visits = 300'000;
inline constexpr int visits_per_time_of_impact = 50;
/// Pairs of shapes that are near each other. Further ones pass through one another until there is space.
inline constexpr int base_contacts = 3000;
inline constexpr int contacts_per_body = 4;
/// Box2D searches a body's whole list for each contact that it adds.
inline constexpr int contacts_of_one_body = 300;
/// Contacts with the ground may go on to this many times those limits.
inline constexpr int ground_reserve = 2;
/// Among more bodies than this, a fragment needs one more atom for each few of the others, or it crumbles.
inline constexpr std::size_t bodies_in_a_crowd = 100;
inline constexpr std::size_t bodies_per_atom_of_fragment = 4;
/// A burning body loses atoms in every tick, and terrain likewise; their shapes are worked out this often.
inline constexpr int ticks_between_reshapes = 6;
/// A body of more cells than this waits as many times longer, up to a limit.
inline constexpr int cells_per_reshape = 16'000;
inline constexpr int most_reshapes_skipped = 10;
}  // namespace budget

namespace shapes {
/// Convex parts for one body: this many, and one more for each cell of its mean side, up to the most. Beyond
/// that it has its gaps closed, and failing that collides as its hull.
inline constexpr int base_parts = 24;
inline constexpr int most_parts = 300;
/// Edges for one chunk of terrain, beyond which it has its gaps closed too.
inline constexpr std::size_t most_edges = 256;
/// The radius of the widest gap that is closed.
inline constexpr int widest_closing = 4;
/// A piece stays with a larger one, of at least this many cells, whose collider covers one in so many of its
/// own.
inline constexpr std::size_t smallest_host = 64;
inline constexpr int cells_per_wedged_cell = 8;
/// Box2D keeps shapes a skin apart, which would show as slits in a stack.
inline constexpr float skin = 0.12F;
/// How far an outline may cut into the ground's corners, and stand off its hollows. Together they turn a
/// staircase into a slope that a wheel can roll on. A cut of half a cell would open a thin wall.
inline constexpr float solid_cut = 0.45F;
inline constexpr float grain_cut = 0.95F;
inline constexpr float ground_fill = 0.95F;
/// No body fits in a hole of less than this many cells.
inline constexpr int smallest_hole = 4;
/// Cells. Bodies pass over fewer grains than this: ash and crumbs in the holes of a wreck would jam it.
inline constexpr int smallest_heap = 16;
/// Level edges are cut at multiples of this, so that a change at one end leaves the rest as they were.
inline constexpr int level_stretch = 16;
}  // namespace shapes

namespace contact {
/// Coefficients of friction.
inline constexpr float solid_friction = 0.6F;
inline constexpr float grain_friction = 0.9F;
/// Cells a tick. A slower collision neither bounces nor counts as an impact.
inline constexpr float slowest_impact = 1;
/// The share of its spin that a body loses in a second. Without more, a ball would never sleep.
inline constexpr float spin_damping = 0.1F;
inline constexpr float rolling_damping = 0.6F;
/// Cells a tick. Nothing is semi-grounded through a body that is faster.
inline constexpr float fastest_support = 0.35F;

}  // namespace contact

namespace sails {
inline constexpr float drag_coefficient = 1.5F;
/// An outline is felt in strips of this many cells.
inline constexpr int strip = 4;
/// The wind is looked at as far out as the body is large, within these.
inline constexpr int nearest_look = 12;
inline constexpr int farthest_look = 30;
/// A body is a balloon if this share of its atoms are lighter than `lightest_atom`.
inline constexpr float least_film = 0.25F;
/// No gas weighs a balloon down by more than this many times the air's weight.
inline constexpr float heaviest_gas = 4;
}  // namespace sails

namespace loads {
/// Grains higher than this on a body are taken to arch.
inline constexpr int tallest_heap = 24;
/// How fast the lift that a body remembers follows the present one. It is a mean, so that a body which dozes
/// off in mid-bob wakes again.
inline constexpr float recent_share = 0.1F;
/// A sleeping body wakes when its lift changes by this share of the weight that it puts on the ground, or by
/// this many cells of draft.
inline constexpr float waking_share = 0.1F;
inline constexpr float waking_draft = 0.8F;
/// A wet body stops short when it falls asleep. The shock of that lasts this long, and must not wake it.
inline constexpr int ticks_of_grace = 8;
}  // namespace loads

namespace sleep {
/// A group of bodies that has stayed within the leeway for this long sleeps, even if it still bobs.
inline constexpr int ticks_to_settle = 100;
inline constexpr float leeway = 1.5F;
/// Cells a tick. One that creeps more slowly through a thick liquid is lodged, and its weight does not wake it.
inline constexpr float slowest_creep = 0.006F;

/// Cells a tick. A lesser push is ignored, since a drizzle should not keep a crate awake.
inline constexpr float least_waking_speed = 0.02F;
}  // namespace sleep

namespace joints {
/// A pin's torque, as a share of what lifts its body at the rim. It ends a swing.
inline constexpr float pin_friction = 0.002F;
/// The hand's force, in weights of what it holds.
inline constexpr float hand_strength = 40;
inline constexpr float hand_hertz = 6;
inline constexpr float hand_damping_ratio = 0.9F;
/// A piston's usual force, in weights of its body and of this many atoms of water.
inline constexpr float piston_weights = 4;
inline constexpr float piston_payload = 3000;
/// Nearer to its limit than this, a driven joint has arrived, and may sleep.
inline constexpr float arrived_cells = 0.2F;
inline constexpr float arrived_radians = 0.01F;
inline constexpr float shortest_rope = 2;
/// A winch waits while its rope is stretched by this much, since it would otherwise be endlessly strong.
inline constexpr float winch_slip = 1;
}  // namespace joints

namespace breaking {
/// What bounds a tick: blows, cells that crack, and the area of the bodies that are remade.
inline constexpr std::size_t most_blows = 16;
inline constexpr std::size_t most_cracked = 1500;
inline constexpr int most_remade = 40'000;
/// A blow that would crack fewer cells does nothing, and a body of fewer atoms breaks no further.
inline constexpr std::size_t fewest_cracked = 8;
inline constexpr int smallest_breakable = 40;
/// What cracking a cell takes, in its own energies at its breaking speed. Terrain is held on all sides.
inline constexpr float cost_in_body = 0.25F;
inline constexpr float cost_in_terrain = 2;
/// Terrain cracks this far from a blow, and this share of the striker's diagonal farther.
inline constexpr float nearest_crack = 4;
inline constexpr float crack_reach = 0.9F;
/// Cells in the shards by a blow: this many, and more by the square of the breaking speed.
inline constexpr float smallest_shard = 8;
inline constexpr float shard_per_speed = 1.2F;
/// Shards are twice as large this far out.
inline constexpr float doubling_distance = 5;
inline constexpr float radial_share = 0.7F;
/// Of a cell along a crack. More would show cracks better, but crumbs land as rubble, and jam the shards.
inline constexpr Chance crumbling_chance{0.2};
/// Pieces fly apart at this share of the blow's speed.
inline constexpr float burst_share = 0.1F;
}  // namespace breaking

namespace collapse {
/// Cells. A larger piece of terrain never falls, which bounds the search.
inline constexpr std::size_t largest_piece = 30'000;
/// A piece that has been cut is watched until the grains have settled this far around its footing.
inline constexpr int reach_of_bed = 12;
/// A piece of up to this many cells crumbles, if terrain is within so many on all four sides.
inline constexpr std::size_t largest_lodged = 64;
inline constexpr int lodging_gap = 6;
}  // namespace collapse

namespace walking {
/// Cells a tick.
inline constexpr float walking_speed = 1;
inline constexpr float swimming_speed = 0.7F;
inline constexpr float jumping_speed = 2.6F;
inline constexpr int highest_climb = 5;
/// What the player can add to their speed in a tick. On foot it is also how hard they push.
inline constexpr float stride = 0.5F;
inline constexpr float stroke = 0.15F;
inline constexpr float air_control = 0.06F;
/// The sine of the flattest contact that cannot be stood on.
inline constexpr float least_support = 0.4F;
}  // namespace walking

}  // namespace scree::tuning
