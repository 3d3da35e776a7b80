#pragma once

#include <functional>

#include "bodies/ground.hpp"
#include "scree/base/workers.hpp"

namespace scree {

/// Moves the atoms of each body to its new place in the grid, and finds space for all that was in the way.
/// A body feels the opposite of what it flings.
void rasterize_moved_bodies(World& world, Ground& ground, Workers& workers);

/// Puts some bodies' hidden atoms into the grid, where they are.
void rasterize_bodies(World& world, Ground& ground, const std::function<bool(const Body&)>& is_chosen,
                      Workers& workers);

/// Those that were made after the one with this id.
inline void rasterize_new_bodies(World& world, Ground& ground, int last_old_id, Workers& workers) {
    rasterize_bodies(world, ground, [&](const Body& body) { return body.id > last_old_id; }, workers);
}

}  // namespace scree
