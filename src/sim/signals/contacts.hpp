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
};

/// A touch may be listed more than once.
std::vector<Touch> find_touches(const World& world, const Survey& survey);

}  // namespace scree::signals
