#pragma once

#include "sim/signals/netlist.hpp"

namespace scree::signals {

/// Opens and closes the doors of one tick. The world's sorted list of open doors is brought up to date only by
/// `finish`, since doing that for each door would take quadratic time.
class Doors {
public:
    explicit Doors(SignalAccess& world) : world_(world) {}

    /// Opens or closes one door. An open door's atoms are stored outside the grid, so no other code needs to
    /// know of doors. A closing door pushes loose atoms out of its way, and waits while a body is there.
    void work(Part& door, bool is_to_be_open);
    void finish();

private:
    void open_in_terrain(const Part& door);
    bool close_in_terrain(const Part& door);

    SignalAccess& world_;
    std::vector<PlacedAtom> opened_;
    bool has_closed_ = false;
};

}  // namespace scree::signals
