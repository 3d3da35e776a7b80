#pragma once

#include "sim/gas/pockets.hpp"

namespace scree::gas {

/// Moves gas into and out of sealed spaces, for the pumps and the portals of one tick. The open air neither
/// runs short nor fills up, so nothing is done at an end that lies in it. The gas law takes up the result in
/// the next tick.
class Transfers {
public:
    explicit Transfers(SignalAccess& world)
        : world_(world), tiles_(world.matter), finder_(world.matter, tiles_, pockets_) {}

    /// Moves one cell of the air at `from`, however dense that is. Returns whether that changed anything.
    bool move_air(Point from, Point to);
    /// Moves the gas that an atom stands for. The caller moves the atom.
    void move_with_atom(Point from, Point to, const Material& gas);

private:
    AirId air_at(Point cell);
    /// In cells of the open air.
    float gas_in_cell(Point cell) const;
    void add(Point cell, float gas, bool is_vapor);

    SignalAccess& world_;
    Tiles tiles_;
    std::vector<Pocket> pockets_;
    PocketFinder finder_;
};

}  // namespace scree::gas
