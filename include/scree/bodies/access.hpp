#pragma once

#include <optional>
#include <vector>

#include "scree/world/air.hpp"
#include "scree/world/body_state.hpp"
#include "scree/world/event.hpp"
#include "scree/world/hand_over.hpp"
#include "scree/world/liquid.hpp"
#include "scree/world/particles.hpp"
#include "scree/world/person.hpp"

namespace scree {

/// The parts of a world that the rigid body code may use. That code owns `rigid`, and only reads the const
/// members.
struct BodyAccess : CellAccess {
    const Air& air;
    const LiquidState& liquid;
    const OpenDoors& open_doors;
    BodyState& rigid;
    HandOver& hand_over;
    std::vector<PointLoad>& point_loads;
    ParticleLayer& particles;
    std::vector<Event>& events;
    /// The body code reads the steering. It keeps the anchors of grips and of carried bodies up to date, and
    /// resets the vitals of a player whose body is replaced or deleted.
    std::vector<Person>& people;

    /// The body must be a player's.
    Person& person_of(const Body& player) const { return people[player.author.person]; }
    bool is_living_player(const Body& body) const {
        return body.is_player && (!person_of(body).vitals || person_of(body).vitals->is_alive());
    }
};

}  // namespace scree
