#pragma once

// Lists the forces of contacts and joints, which the stress model takes as loads.

#include <span>
#include <vector>

#include "scree/world/body_state.hpp"

namespace scree {

/// Adds a load for each side of each contact.
void add_loads_of_contacts(std::span<const Contact> contacts, std::vector<PointLoad>& loads);

/// Adds a load for each end of each joint, from the impulses of the last tick.
void add_loads_of_joints(const BodyState& rigid, std::vector<PointLoad>& loads);

}  // namespace scree
