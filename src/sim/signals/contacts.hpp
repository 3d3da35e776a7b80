#pragma once

// The search for electrical contacts between the pieces of circuits.

#include "sim/signals/survey.hpp"

namespace scree::signals {

/// A contact between two pieces. Each piece is given by its index among the pieces of all sheets.
struct Touch {
    enum class Kind : std::uint8_t {
        Side,
        Corner,
        /// The pieces meet through a crossing, or one is on a body and the other is not on that body.
        Apart,
    };

    int first = 0;
    int second = 0;
    Kind kind = Kind::Side;

    friend auto operator<=>(const Touch&, const Touch&) = default;
};

// Both functions may list a contact more than once.

/// Finds the contacts within the terrain and within each body. They stay valid until a sheet changes.
std::vector<Touch> find_inner_touches(const CircuitAccess& world, const Survey& survey, Workers& workers);
/// Finds the contacts between a body and anything else. They change as the body moves.
std::vector<Touch> find_outer_touches(const CircuitAccess& world, const Survey& survey);

}  // namespace scree::signals
