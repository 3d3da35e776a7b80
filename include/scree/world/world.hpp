#pragma once

// A world is the sum of the states that its subsystems own. Commands, files and the window see all of it. A
// phase of the tick sees only what its `Access` struct lists.

#include <cstdint>
#include <memory>
#include <vector>

#include "scree/world/air.hpp"
#include "scree/world/body_state.hpp"
#include "scree/world/challenge.hpp"
#include "scree/world/doors.hpp"
#include "scree/world/event.hpp"
#include "scree/world/hand_over.hpp"
#include "scree/world/liquid.hpp"
#include "scree/world/materials/translation.hpp"
#include "scree/world/matter.hpp"
#include "scree/world/particles.hpp"
#include "scree/world/person.hpp"
#include "scree/world/schedule.hpp"

namespace scree {

/// All of a world but its `Matter`. A snapshot copies this part whole.
struct WorldState : Clock, BodyState {
    Schedule schedule = Schedule::Checkerboard;
    ParticleLayer particles;
    std::vector<Blast> blasts;
    LiquidState liquid;
    Air air;
    OpenDoors open_doors;
    /// This is indexed by `PersonId`, and has every person who has given a command.
    std::vector<Person> people{1};
    Challenge challenge;
    std::vector<StoppedScript> stopped_scripts;

    /// Returns a person's state, which is blank if they have done nothing yet.
    const Person& person(PersonId id = 0) const {
        static const Person blank;
        return id < people.size() ? people[id] : blank;
    }
};

/// The whole simulated state.
struct World : WorldState, Matter {
    World(std::shared_ptr<const MaterialTable> table, Grid cells, WorldState state = {})
        : WorldState(std::move(state)), Matter{std::move(table), std::move(cells)} {}

    /// What happened in the last tick. It is no part of the state, and nothing in the engine reads it.
    std::vector<Event> events;
    /// What scripts printed in the last tick. It is no part of the state either.
    std::vector<PrintedLine> printed;
    HandOver hand_over;
    /// What contacts and joints bore in the last tick. These follow from the state, and are kept for the
    /// stress.
    std::vector<PointLoad> point_loads;

    Anchor anchor_at(Point cell) const { return scree::anchor_at(*this, *this, cell); }
    bool is_live(const Anchor& anchor) const { return scree::is_live(grid, *this, open_doors, anchor); }

    /// The number of chunks in which something has changed or may change.
    std::size_t awake_chunks() const { return std::max(grid.dirty_chunks().size(), air.wind.size()); }
    /// Whether a tick would change nothing but the clock.
    bool at_rest() const;

    /// Renumbers every atom for another table, which must have each material that the world holds.
    void adopt(std::shared_ptr<const MaterialTable> table, const Renaming& renaming);
};

}  // namespace scree
