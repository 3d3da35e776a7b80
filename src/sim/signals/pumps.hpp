#pragma once

#include <map>

#include "scree/world/body_finder.hpp"
#include "scree/world/pressures.hpp"
#include "sim/gas/transfers.hpp"
#include "sim/signals/netlist.hpp"

namespace scree::signals {

/// Runs the pumps and the portals for one tick. Both move atoms from the open faces of one part to those of
/// another.
class Pumps {
public:
    /// A cell beside a part that holds no fixed atom, with the direction from the part to it.
    struct Opening {
        Point cell;
        Point outward;
    };

    Pumps(SignalAccess& world, std::span<const Part> parts) : world_(world), parts_(parts) {}

    /// Moves liquid and gas from a pump's openings to its spouts. A pump that touches no liquid moves plain air
    /// too.
    void pump(const Part& pump);
    /// Teleports whatever touches each of these portals to the portals that it leads to.
    void work_portals(std::span<const int> portals);

private:
    struct Exit {
        std::vector<Opening> openings;
        Rect surroundings;
    };

    /// The openings of portals, keyed by the portals' material.
    using WaysOut = std::map<MaterialId, std::vector<Opening>>;

    /// Moves the contents of `intake` to `outlet`, where they leave at `speed` or at the pumping speed,
    /// whichever is higher. Returns whether anything moved.
    bool carry(const Opening& intake, const Opening& outlet, float speed);
    void teleport(const Part& entrance, std::span<const Opening> ways_out);
    /// Teleports the particles that would strike a portal in the next tick.
    void teleport_particles(const WaysOut& ways_out);
    gas::Transfers& transfers();

    /// Returns the openings of a spout or a portal. The list is empty while the atoms that it has already
    /// forced out are still waiting for room.
    std::span<const Opening> ways_out_of(int part);

    SignalAccess& world_;
    std::span<const Part> parts_;
    std::map<int, Exit> exits_;  ///< by part; several pumps may share a spout
    BodyFinder waiting_;         ///< the particles that have found no room
    std::size_t particles_seen_ = 0;
    Pressures pressures_{world_.matter, world_.air, world_.liquid};
    std::optional<gas::Transfers> transfers_;  ///< made when first needed, since few ticks move any gas
};

}  // namespace scree::signals
