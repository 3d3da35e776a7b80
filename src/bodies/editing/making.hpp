#pragma once

#include <span>

#include "scree/bodies/bodies.hpp"

namespace scree {

/// The nearest to `motion` that the grid can show.
Placement placement_for(const Body& body);

/// What to tell the player when the limit on bodies is met.
std::string too_many_bodies();

/// Makes bodies of solid atoms that are in the grid, and that no body has. Returns why a piece stayed as
/// terrain, or nothing.
std::string make_bodies(BodyAccess& world, std::span<const Point> cells, const BodyOptions& options);

/// As `make_bodies`, for a piece of terrain that has been cut free. In a crowd, a small one crumbles.
void break_off(BodyAccess& world, std::span<const Point> piece, const BodyOptions& options);

/// Cells that are joined by their sides, and what they gain as they break away.
struct Fragment {
    std::vector<Point> cells;
    Vec2 velocity;
};

/// Replaces a body with one for each of its pieces, and moves its joints to those. Its atoms must have been
/// lifted. Any `fragments` of its bitmap come off first.
void remake_body(BodyAccess& world, int id, std::span<const Fragment> fragments = {});

}  // namespace scree
