#pragma once

#include <functional>

#include "bodies/grid/blades.hpp"
#include "scree/base/workers.hpp"

namespace scree {

/// Returns the bodies whose atoms in the grid no longer match their pose.
std::vector<Body*> moved_bodies(const Grid& grid, BodyState& rigid);

/// Moves the atoms of some bodies to their new places in the grid, in two steps. The liquid moves in between.
class Exchange {
public:
    /// Lifts the bodies out of the grid. All are lifted before any is put down, because otherwise bodies that
    /// move together would hide one another's atoms.
    Exchange(BodyAccess& world, std::span<Body* const> bodies, Workers& workers);
    ~Exchange();
    Exchange(const Exchange&) = delete;
    Exchange& operator=(const Exchange&) = delete;

    /// Puts the bodies down, and finds space for every atom that was in the way. A body takes the reaction
    /// impulse of the grains that it flings. `blades` are sorted by the ids of their bodies.
    void finish(Ground& ground, std::span<const Blade> blades = {});

private:
    class Move;

    BodyAccess& world_;
    Workers& workers_;
    std::vector<Move> moves_;
};

/// Writes the hidden atoms of the chosen bodies into the grid, at their present poses.
void rasterize_bodies(BodyAccess& world, Ground& ground, const std::function<bool(const Body&)>& is_chosen,
                      Workers& workers);

/// Rasterizes the bodies whose ids are greater than `last_old_id`.
inline void rasterize_new_bodies(BodyAccess& world, Ground& ground, int last_old_id, Workers& workers) {
    rasterize_bodies(world, ground, [&](const Body& body) { return body.id > last_old_id; }, workers);
}

}  // namespace scree
