#pragma once

#include "sim/schedule/view.hpp"

namespace scree {

/// The atoms of a row that each cell rule is due for. Most atoms are due for none, and finding that out for a
/// whole row at once is what makes the rules fast. A mask may have atoms that its rule then turns down.
struct WorkList {
    int y = 0;

    Mask igniting = 0;
    Mask kindling = 0;  ///< as igniting, but beside slow fuel only
    Mask jolting = 0;
    Mask sparking = 0;
    Mask reacting = 0;
    Mask detonating = 0;
    Mask dousing = 0;
    Mask smothering = 0;
    Mask shedding = 0;
    Mask expiring = 0;
    Mask drying = 0;
    Mask hungering = 0;
    Mask giving_off = 0;
    Mask behaving = 0;

    Mask splashing = 0;
    Mask scouring = 0;
    Mask riding = 0;
    Mask billowing = 0;
    Mask spreading = 0;
    Mask trickling = 0;
    Mask seeping = 0;
    Mask sliding = 0;
};

/// Takes rows of the view's own chunk from the bottom of `rows_left`, until one has work. Returns whether one
/// had. Ages the atoms on the way.
bool list_work(View& view, Mask& rows_left, WorkList& work);

}  // namespace scree
