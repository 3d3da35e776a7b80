#pragma once

#include <span>

#include "scree/bodies/bodies.hpp"

namespace scree {

/// The nearest to `motion` that the grid can show.
Placement placement_for(const Body& body);

/// Makes bodies of solid atoms that are in the grid, and that no body has.
void make_bodies(World& world, std::span<const Point> cells, const BodyOptions& options);

/// Replaces a body with one for each of its pieces, and moves its joints to those. Its atoms must have been
/// lifted.
void remake_body(World& world, int id);

}  // namespace scree
