#pragma once

#include "sim/view.hpp"

namespace scree {

/// Whether the atom is still itself, and in its place, after a rule.
enum class Turn : std::uint8_t { GoesOn, Over };

/// Everything that the atom in view does besides falling, rising and moving sideways.
Turn act(View& view);
void move_sideways(View& view);

// Movement.
void slide(View& view, Atom grain);
void flow(View& view, Atom drop);
void splash(View& view, Atom struck);
void drift(View& view, Atom gas);

// Change.
enum class Charge : std::uint8_t { Any, Charged };
Turn react(View& view, Charge charge = Charge::Any);
Turn age(View& view);
Turn burn(View& view);
Turn dry_out(View& view);
void ignite_neighbors(View& view, int tries);
/// A flame or a spark is gone in a moment, so it gets more tries than burning fuel does.
inline constexpr int flame_tries = 4;

// Circuits and machines.
void charge_neighbors(View& view);
Turn carry_charge(View& view);
void clone(View& view);
void blow(View& view);

// Life.
void fly(View& view);
void walk(View& view);
void swim(View& view);
void grow(View& view);

/// Moves an atom's stage on, so that it runs out after `ticks` on average. Returns whether it has.
inline bool advance_stage(Atom& atom, int ticks, Dice& dice) {
    // Uneven strides keep atoms that began together from ending together.
    constexpr int stride = 4;
    constexpr int stages = Atom::stage_mask + 1;
    const int strides = (stages / stride + dice.pick(ticks)) / ticks;
    const int stage = atom.stage() + strides * (1 + dice.pick(2 * stride - 1));
    if (stage >= stages) return true;
    atom.enter(atom.mode(), stage);
    return false;
}

}  // namespace scree
