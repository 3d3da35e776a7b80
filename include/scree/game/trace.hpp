#pragma once

#include <functional>
#include <optional>
#include <string>

#include "scree/game/sandbox.hpp"

namespace scree {

// An atom is followed by running a take again with a mark on it, which no rule reads and every move
// carries. So the engine knows nothing of tracing, and normal play pays nothing for it.

/// Where an atom is kept.
struct Whereabouts {
    enum class Kind : std::uint8_t { Grid, Flight, Hidden };

    Kind kind = Kind::Grid;
    int holder = 0;  ///< a particle's index, or the id of the body that hides it
    Point cell;      ///< in the grid, or in that body's bitmap
};

struct Sighting {
    std::size_t steps = 0;  ///< how many of its take's have been done
    Whereabouts where;
};

struct AtomEvent {
    std::int64_t tick = 0;  ///< the first that shows it
    Point cell;             ///< afterward
    std::string material;
    std::string event;  ///< one word, such as "fell"
    std::string why;
};

/// The atom that shows at a cell, if there is one.
std::optional<Whereabouts> atom_at(const World& world, Point cell);

/// Tells what an atom does from a sighting to the end of a take, and for `more_ticks` after that. Returns
/// where it then is, unless it is gone.
std::optional<Whereabouts> follow_atom(const Take& take, const Sighting& start, std::int64_t more_ticks,
                                       Workers& workers, const std::function<void(const AtomEvent&)>& tell);

/// The earliest sighting of an atom within a take: at its start, or when the atom was made.
std::optional<Sighting> first_sighting(const Take& take, const Sighting& known, Workers& workers);

}  // namespace scree
