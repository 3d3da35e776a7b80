#pragma once

#include <box2d/box2d.h>

#include <span>
#include <vector>

#include "scree/world/body.hpp"

namespace scree {

// These functions save and restore contact impulses. Box2D warm starts each step from the impulses of the last.
// A rebuilt world that began without them would let a stack sag, and topple it in the end.

/// Describes one point of a contact between the bodies with these ids, in Box2D's order.
Contact contact_at(const b2WorldManifold& placed, int point, std::array<int, 2> ids, float normal_impulse,
                   float tangent_impulse);

/// Returns every contact point, with its impulses scaled up to a whole tick of `substeps` steps.
std::vector<Contact> contacts_of(const b2World& box_world, int substeps);

/// Adds the contacts of a sleeping body with the terrain, and with the sleeping bodies that have lower ids.
void add_resting_contacts(const b2Body& box, int substeps, std::vector<Contact>& contacts);

/// Gives each of Box2D's contact points the impulses of the saved contact at the same place. Returns the saved
/// contacts that matched none.
std::vector<Contact> restore_impulses(b2World& box_world, std::span<const Contact> contacts);

}  // namespace scree
