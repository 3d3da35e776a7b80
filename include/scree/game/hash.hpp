#pragma once

#include "scree/game/sandbox.hpp"

namespace scree {

/// A fingerprint of all that decides the future, but for the tick, so that a world at rest keeps its hash.
std::uint64_t hash_of(const Sandbox& sandbox);

/// That of the sandbox that it was taken from.
std::uint64_t hash_of(const Snapshot& snapshot);

std::uint64_t hash_of(const MaterialLibrary& library);

}  // namespace scree
