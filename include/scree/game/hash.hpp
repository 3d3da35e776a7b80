#pragma once

#include "scree/game/sandbox.hpp"

namespace scree {

/// Returns a hash of all that a save stores, except the tick and the scene's labels. It uses the same lists of
/// fields as the files do, so it cannot miss one.
std::uint64_t hash_of(const Sandbox& sandbox);

/// Returns the same hash as for the sandbox that the snapshot was taken from.
std::uint64_t hash_of(const Snapshot& snapshot);

std::uint64_t hash_of(const Material& material);
std::uint64_t hash_of(const Reaction& reaction);
std::uint64_t hash_of(const MaterialLibrary& library);

/// Returns a number that changes with any edit of the world between two ticks. It is far cheaper than
/// `hash_of`, since it counts the writes to the grid and reads no cells.
std::uint64_t edit_mark_of(const World& world);

}  // namespace scree
