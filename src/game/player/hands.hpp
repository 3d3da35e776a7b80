#pragma once

// What the player does with their hands: they carry a body, throw it, and spray a material.

#include "scree/world/world.hpp"

namespace scree {

/// Steers the body that the player carries to its place over their head. It comes before the bodies' step.
void hold_up_carried(World& world, PersonId person);

/// Picks up the body ahead of the player, or throws the one that they carry.
void carry_or_throw(World& world, PersonId person);

/// Launches one atom from the player's hand.
void spray(World& world, PersonId person, MaterialId id, Random random);

}  // namespace scree
