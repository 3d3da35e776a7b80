#pragma once

#include <vector>

#include "scree/game/trace.hpp"

namespace scree {

/// The state of a traced atom at one moment.
struct Observation {
    Whereabouts where;
    Atom atom;
    Point cell;    ///< The atom's cell in the world.
    int body = 0;  ///< The id of the body that the atom is part of, or 0.
    Vec2 velocity;
};

Observation observe(const World& world, const Whereabouts& where);

/// Infers what a phase did to an atom by comparing the atom before and after it. An empty `after` means that
/// the atom is gone. The caller fills in the ticks of the events.
std::vector<AtomEvent> events_between(const World& world, Phase phase, const Observation& before,
                                      const std::optional<Observation>& after);
/// Returns an event that says why an atom has stopped.
AtomEvent resting_event(const World& world, const Observation& atom);

}  // namespace scree
