#pragma once

#include <optional>
#include <vector>

#include "scree/world/air.hpp"
#include "scree/world/body_state.hpp"
#include "scree/world/event.hpp"
#include "scree/world/hand_over.hpp"
#include "scree/world/liquid.hpp"
#include "scree/world/particles.hpp"
#include "scree/world/player.hpp"

namespace scree {

/// The parts of a world that the rigid body code may use. That code owns `rigid`, and only reads the const
/// members.
struct BodyAccess : CellAccess {
    const Air& air;
    const LiquidState& liquid;
    const OpenDoors& open_doors;
    const Steering& steering;
    BodyState& rigid;
    HandOver& hand_over;
    std::vector<PointLoad>& point_loads;
    ParticleLayer& particles;
    std::vector<Event>& events;
    /// The player's vitals. The body code resets them when the player's body is replaced or deleted, and keeps
    /// the anchor of the carried body up to date.
    std::optional<Vitals>& vitals;

    bool is_living_player(const Body& body) const { return body.is_player && (!vitals || vitals->is_alive()); }
};

}  // namespace scree
