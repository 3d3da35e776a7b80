#pragma once

#include <functional>
#include <optional>
#include <string>

#include "scree/game/sandbox.hpp"

namespace scree {

// Tracing, which tells what happens to one atom. A take is replayed with a mark on the atom, which no rule
// reads and every move carries along. So the engine knows nothing of tracing, and normal play pays nothing for
// it.

/// Where an atom is stored: in the grid, in flight as a particle, or hidden in the bitmap of a body.
struct Whereabouts {
    enum class Kind : std::uint8_t { Grid, Flight, Hidden };

    Kind kind = Kind::Grid;
    int holder = 0;  ///< The particle's index, or the id of the body that hides the atom.
    Point cell;      ///< The cell in the grid, or in that body's bitmap.
};

/// Where an atom is at one moment of a take.
struct Sighting {
    std::size_t steps = 0;  ///< The number of the take's steps that have been done.
    Whereabouts where;
};

struct AtomEvent {
    std::int64_t tick = 0;  ///< The first tick that shows the event.
    Point cell;             ///< The atom's cell after the event.
    std::string material;
    std::string event;  ///< one word, such as "fell"
    std::string why;
};

/// Returns the atom that is visible at a cell, if there is one.
std::optional<Whereabouts> atom_at(const World& world, Point cell);

/// Follows an atom from a sighting to the end of a take, and for `more_ticks` after that, and calls `tell` with
/// each event. Returns where the atom then is, or nothing if it is gone.
std::optional<Whereabouts> follow_atom(const Take& take, const Sighting& start, std::int64_t more_ticks,
                                       Workers& workers, const std::function<void(const AtomEvent&)>& tell);

/// Returns the earliest sighting of an atom within a take, which is at the take's start or when the atom was
/// made.
std::optional<Sighting> first_sighting(const Take& take, const Sighting& known, Workers& workers);

}  // namespace scree
