#pragma once

// The cell rules. Each rule gives one turn to the atom that its `View` is focused on. schedule/work_list.cpp
// decides which atoms get which rules, and turn.cpp runs them in order.

#include "sim/schedule/view.hpp"

namespace scree {

/// Runs the cell rules over the awake rows of the view's own chunk, from the bottom up. The direction
/// alternates by row and by tick.
void run_rows(View& view, std::int64_t tick);

/// What a rule says of the atom's turn. `GoesOn` means that the atom is still the same material in the same
/// cell, so later rules may act on it.
enum class Turn : std::uint8_t { GoesOn, Over };

// Movement.
/// Slides a resting grain diagonally down to a nearby drop.
void slide(View& view);
/// Runs a resting drop of liquid downhill, or lets it glide along the ground.
void trickle(View& view);
/// Passes liquid through a permeable solid, from one side of it to air on the other.
void seep(View& view);
/// Throws up droplets where an atom has landed hard, if it or what it struck is a liquid.
void splash(View& view);
/// Lets flowing liquid pick up the grain under it (erosion).
void scour(View& view);
/// Returns the wind's displacement of a gas atom in this tick, rounded to whole cells at random.
Point step_of_wind(View& view);
/// Moves a gas atom by `step`, as far as obstacles allow.
void ride_wind(View& view, Point step);
/// Moves a hot or fading gas by a random sideways step.
void billow(View& view);
/// Moves a cool, lasting gas so that it settles into a level layer.
void diffuse(View& view);

// Change.
/// Which reactions `react` tries: the ordinary ones, or those that need a live conductor.
enum class Charge : std::uint8_t { Any, Charged };
/// Tries the atom's reactions with its four neighbors, starting from a random one. At most one happens.
Turn react(View& view, Charge charge);
/// Returns what an atom becomes in a reaction. `side` is 0 for the first reactant, and 1 for the second.
Atom after_reaction(const Atom& atom, const Reaction& reaction, std::size_t side,
                    const MaterialTable& materials, Random& random);
/// Applies a reaction between the atom and its neighbor at `partner`. The caller has already sampled its
/// chance.
void carry_out(View& view, const Reaction& reaction, Point partner);
/// Replaces an atom whose lifetime or burning time has run out with what it leaves behind.
void expire(View& view);

// Fire.
/// Sets the fuel at `neighbor` on fire, with a chance of `tries` times its flammability.
void try_to_light(View& view, Point neighbor, int tries);
/// Lets a flame or burning fuel try to light all eight of its neighbors.
void ignite(View& view);
/// Does the work of `ignite` more cheaply, by trying one random neighbor with eight times the chance. Fuel that
/// is slow to catch is lit just as often.
void kindle(View& view);
void shed_flame(View& view);
/// Blackens the solid that lies in a random direction from an atom that is about to burn out or fade.
void leave_soot(View& view);
/// Returns the temperature of the `remains` that the burning atom leaves.
Heat remains_heat(const View& view, MaterialId remains);
void detonate(View& view);
/// Returns the fuel with its fire put out. It is in `Mode::Recovering`, and cannot catch again for `ticks`.
Atom quenched(Atom fuel, int ticks);
/// Puts out burning fuel that touches a material which douses fire.
void douse(View& view);
/// Puts out a burning liquid that has no air beside it.
void smother(View& view);
/// Counts down the time for which put-out fuel cannot catch again.
Turn dry_out(View& view);

// Circuits and machines.
/// Makes the neighboring conductors live for a while. This is for a power source that is not a fixed part of a
/// circuit, such as a loose spark.
void jolt_neighbors(View& view);
/// Lets a live, uninsulated conductor light fuel, heat up and take part in electrical reactions.
Turn give_sparks(View& view);
/// Lets a cloner take a sample of a neighbor, or fill the empty cells beside it with copies of its sample.
void clone(View& view);
/// Lets a fan throw the loose atoms in front of it.
void blow(View& view);
/// Lets a thruster put an atom of exhaust into its plume. The force is applied in bodies/grid/thrust.cpp.
void expel(View& view);
/// Reports a conveyor whose load has room to move. powder/conveying.cpp then moves the load.
void convey(View& view);

// Emission.
/// Creates an atom of `product` in an empty neighboring cell, if there is one. A ray is launched as a particle,
/// and needs no empty cell.
void emit_beside(View& view, MaterialId product, std::optional<Heat> heat);
Turn give_off(View& view);
/// Launches a ray that has been placed in the grid as a particle.
void set_off(View& view);
/// Lets a beamer emit rays straight out of its open faces.
void beam(View& view);

// Life.
/// Makes a creature one unit hungrier, or kills it if its hunger is at the maximum.
Turn hunger(View& view);
void fly(View& view);
void walk(View& view);
void swim(View& view);
void grow(View& view);
/// Takes one step of a shoot's growth. A shoot that is not lit stays put, and may stop growing for good.
void shoot_up(View& view, bool is_lit);

}  // namespace scree
