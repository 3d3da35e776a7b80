#pragma once

#include "sim/schedule/view.hpp"

namespace scree {

/// For each cell rule, a mask of the atoms in one row that should run it. Most atoms need no rule, and finding
/// that out for a whole row at once is what makes the rules fast. The masks are conservative, so a rule may
/// still do nothing for an atom.
struct WorkList {
    int y = 0;

    Mask igniting = 0;
    /// Atoms that would be in `igniting`, but whose neighboring fuel is all slow to catch.
    Mask kindling = 0;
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

/// Fills `work` for the lowest row in `rows_left` that has any, and removes the rows that it has examined from
/// `rows_left`. Returns false if no row has work. It also ages the atoms of those rows.
bool list_work(View& view, Mask& rows_left, WorkList& work);

}  // namespace scree
