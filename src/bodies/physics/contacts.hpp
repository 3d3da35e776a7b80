#pragma once

#include <box2d/box2d.h>

#include <span>
#include <vector>

#include "scree/world/body.hpp"

namespace scree {

// Box2D starts each step from the impulses of the last. A rebuilt world that began without them would let a
// stack sag, and topple it in the end.

/// With the impulses of a whole tick, which took `substeps`.
std::vector<Contact> contacts_of(const b2World& box_world, int substeps);

/// Gives each point of contact the impulses of the one that was there. Returns those that are gone.
std::vector<Contact> restore_impulses(b2World& box_world, std::span<const Contact> contacts);

}  // namespace scree
