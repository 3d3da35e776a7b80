#pragma once

#include "scree/game/sandbox.hpp"

namespace scree {

/// A fingerprint of all that a save stores, but for the tick and the scene's labels. It runs the same lists of
/// fields as the files do, so it cannot miss one.
std::uint64_t hash_of(const Sandbox& sandbox);

/// That of the sandbox that it was taken from.
std::uint64_t hash_of(const Snapshot& snapshot);

std::uint64_t hash_of(const Material& material);
std::uint64_t hash_of(const Reaction& reaction);
std::uint64_t hash_of(const MaterialLibrary& library);

/// A number that any edit of the world changes, between two ticks. It is far cheaper than a hash, since it
/// counts the writes to the grid and reads no cells.
std::uint64_t edit_mark_of(const World& world);

}  // namespace scree
