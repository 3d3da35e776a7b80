#pragma once

#include <functional>

#include "bodies/grid/ground.hpp"
#include "scree/base/workers.hpp"

namespace scree {

/// The bodies whose atoms are no longer where their motion says.
std::vector<Body*> moved_bodies(const Grid& grid, BodyState& rigid);

/// Moves the atoms of some bodies to their new places in the grid, in two steps. The liquid moves in between.
class Exchange {
public:
    /// Lifts the bodies. All leave before any arrives, or bodies that move together would hide one another.
    Exchange(BodyAccess& world, std::span<Body* const> bodies, Workers& workers);
    ~Exchange();
    Exchange(const Exchange&) = delete;
    Exchange& operator=(const Exchange&) = delete;

    /// Puts them down, and finds space for all that was in the way. A body feels the opposite of what it
    /// flings.
    void finish(Ground& ground);

private:
    class Move;

    BodyAccess& world_;
    Workers& workers_;
    std::vector<Move> moves_;
};

/// Puts some bodies' hidden atoms into the grid, where they are.
void rasterize_bodies(BodyAccess& world, Ground& ground, const std::function<bool(const Body&)>& is_chosen,
                      Workers& workers);

/// Those that were made after the one with this id.
inline void rasterize_new_bodies(BodyAccess& world, Ground& ground, int last_old_id, Workers& workers) {
    rasterize_bodies(world, ground, [&](const Body& body) { return body.id > last_old_id; }, workers);
}

}  // namespace scree
