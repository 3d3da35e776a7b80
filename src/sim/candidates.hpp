#pragma once

#include "sim/view.hpp"

namespace scree {

/// The atoms of a row that the cell rules might do something with. Most atoms are neither.
struct Candidates {
    Mask acting = 0;
    Mask moving = 0;
    Mask near_fuel = 0;  ///< that has yet to be lit; for those that are acting
    Mask near_douser = 0;
};

/// For row `y` of the view's own chunk.
Candidates find_candidates(const View& view, int y);

}  // namespace scree
