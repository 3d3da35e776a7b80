#pragma once

// Functions that make bodies from atoms, and remake the ones that are damaged.

#include <span>

#include "scree/bodies/bodies.hpp"

namespace scree {

/// Returns the placement that is nearest to the body's exact pose. With `slack`, in cells, the body keeps its
/// present placement until it is that far past the point at which another is nearer (hysteresis).
Placement placement_for(const Body& body, float slack = 0);

/// What to tell the player when the limit on bodies is met.
std::string too_many_bodies();

/// Makes bodies from solid atoms that are in the grid and belong to no body. Returns a message that says why a
/// piece stayed as terrain, or an empty string.
std::string make_bodies(BodyAccess& world, std::span<const Point> cells, const BodyOptions& options);

/// Makes bodies from a piece of terrain that has been cut free. If the world has many bodies, a small piece
/// crumbles to particles instead.
void break_off(BodyAccess& world, std::span<const Point> piece, const BodyOptions& options);

/// A piece that breaks away: cells that are joined by their sides, and the velocity that they gain.
struct Fragment {
    std::vector<Point> cells;
    Vec2 velocity;
};

/// Replaces a body with one for each of its pieces, and moves its joints to those. Its atoms must have been
/// lifted. Any `fragments` of its bitmap come off first.
void remake_body(BodyAccess& world, int id, std::span<const Fragment> fragments = {});

}  // namespace scree
