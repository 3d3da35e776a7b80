#pragma once

#include "sim/schedule/view.hpp"

namespace scree {

/// Runs the cell rules over the awake rows of the view's own chunk, bottom-up and to and fro.
void run_rows(View& view, std::int64_t tick);

/// Whether the atom is still itself, and in its place, after a rule.
enum class Turn : std::uint8_t { GoesOn, Over };

// Movement.
void slide(View& view);
void trickle(View& view);
/// For a permeable solid. Liquid on one side of it passes to air on the other.
void seep(View& view);
void splash(View& view);
/// For flowing liquid that is on a powder.
void scour(View& view);
/// For gas in moving air.
Point step_of_wind(View& view);
void ride_wind(View& view, Point step);
void billow(View& view);
void diffuse(View& view);

// Change.
enum class Charge : std::uint8_t { Any, Charged };
Turn react(View& view, Charge charge);
/// One side of it, 0 or 1.
Atom after_reaction(const Atom& atom, const Reaction& reaction, std::size_t side,
                    const MaterialTable& materials, Random& random);
/// For one whose chance has come up.
void carry_out(View& view, const Reaction& reaction, Point partner);
/// For an atom that has lived or burnt for its time.
void expire(View& view);

// Fire.
void try_to_light(View& view, Point neighbor, int tries);
/// For a flame, or for fuel that is burning.
void ignite(View& view);
/// Spends all of a flame's tries on one neighbor. Slow fuel catches as often, for an eighth of the work.
void kindle(View& view);
void shed_flame(View& view);
/// For what the burning atom leaves.
Heat remains_heat(const View& view, MaterialId remains);
void detonate(View& view);
/// Fuel that has been put out. It cannot catch for `ticks`, as the recovering mode.
Atom quenched(Atom fuel, int ticks);
void douse(View& view);
void smother(View& view);
Turn dry_out(View& view);

// Circuits and machines.
/// For what powers, but does not stay to be part of a circuit.
void jolt_neighbors(View& view);
/// For a bare conductor that is live.
Turn give_sparks(View& view);
void clone(View& view);
void blow(View& view);

// Emission.
/// A ray needs no free cell.
void emit_beside(View& view, MaterialId product, std::optional<Heat> heat);
Turn give_off(View& view);
/// For a ray that was put in the grid.
void set_off(View& view);
void beam(View& view);

// Life.
Turn hunger(View& view);
void fly(View& view);
void walk(View& view);
void swim(View& view);
void grow(View& view);
/// For a grower whose time for a step has come.
void shoot_up(View& view, bool is_lit);

}  // namespace scree
