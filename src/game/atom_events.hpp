#pragma once

#include <vector>

#include "scree/game/trace.hpp"

namespace scree {

/// One look at a traced atom.
struct Observation {
    Whereabouts where;
    Atom atom;
    Point cell;    ///< in the world
    int body = 0;  ///< the id of the one that it is part of
    Vec2 velocity;
};

Observation observe(const World& world, const Whereabouts& where);

/// What a phase must have done, to leave an atom as `after`; nothing, if it is gone. Ticks are left at 0.
std::vector<AtomEvent> events_between(const World& world, Phase phase, const Observation& before,
                                      const std::optional<Observation>& after);
/// Why an atom has stopped.
AtomEvent resting_event(const World& world, const Observation& atom);

}  // namespace scree
