#pragma once

#include "sim/signals/survey.hpp"

namespace scree::signals {

/// Two pieces that touch, by their places among those of all sheets.
struct Touch {
    enum class Kind : std::uint8_t {
        Side,
        Corner,
        Apart,  ///< through a crossing, or between a body and something else
    };

    int first = 0;
    int second = 0;
    Kind kind = Kind::Side;

    friend auto operator<=>(const Touch&, const Touch&) = default;
};

// A touch may be listed more than once.

/// Those within the terrain and within each body, which last for as long as the sheets do.
std::vector<Touch> find_inner_touches(const SignalAccess& world, const Survey& survey);
/// Those between a body and anything else, which change as it moves.
std::vector<Touch> find_outer_touches(const SignalAccess& world, const Survey& survey);

}  // namespace scree::signals
