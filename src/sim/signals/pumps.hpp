#pragma once

#include <map>

#include "scree/world/body_finder.hpp"
#include "scree/world/pressures.hpp"
#include "sim/gas/transfers.hpp"
#include "sim/signals/netlist.hpp"

namespace scree::signals {

/// Works the pumps and the portals of one tick. Both take atoms from the open faces of one part to another's.
class Pumps {
public:
    /// A cell that is not fixed, beside a part.
    struct Opening {
        Point cell;
        Point outward;
    };

    Pumps(SignalAccess& world, std::span<const Part> parts) : world_(world), parts_(parts) {}

    /// Takes liquid and gas from a pump to its spouts. With no liquid to take, it moves plain air too.
    void pump(const Part& pump);
    /// Sends what touches a portal out of those that it leads to.
    void work_portals(std::span<const int> portals);

private:
    struct Exit {
        std::vector<Opening> openings;
        Rect surroundings;
    };

    /// By the material of the portals that they belong to.
    using WaysOut = std::map<MaterialId, std::vector<Opening>>;

    /// Moves what is in one opening to another, which it leaves at this speed or a pump's. Returns whether it
    /// could.
    bool carry(const Opening& intake, const Opening& outlet, float speed);
    void teleport(const Part& entrance, std::span<const Opening> ways_out);
    /// Those that are about to strike a portal.
    void teleport_particles(const WaysOut& ways_out);
    gas::Transfers& transfers();

    /// The openings of a spout or a portal. None while what it has forced into liquid finds no room.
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
