#pragma once

#include "sim/signals/netlist.hpp"

namespace scree::signals {

/// Opens and closes the doors of one tick. The world's sorted list of open doors is brought up to date only by
/// `finish`, since doing that for each door would take quadratic time.
class Doors {
public:
    explicit Doors(SignalAccess& world) : world_(world) {}

    /// An open door's atoms wait outside the grid, so nothing else needs to know of doors. One that closes
    /// pushes out what is loose in its way, and waits for a body to leave.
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
