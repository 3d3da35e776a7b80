#pragma once

#include "sim/gas/pockets.hpp"

namespace scree::gas {

/// Moves gas into and out of sealed spaces, for the pumps and the portals of one tick. The open air is an
/// infinite reservoir, so nothing is recorded for an end that lies in it. The gas law applies the transfers in
/// the next tick.
class Transfers {
public:
    explicit Transfers(SignalAccess& world)
        : world_(world), tiles_(world.matter), finder_(world.matter, tiles_, pockets_) {}

    /// Moves as much air as one cell at `from` holds, at its present density. Returns whether anything changed.
    bool move_air(Point from, Point to);
    /// Moves the gas that an atom stands for. The caller moves the atom.
    void move_with_atom(Point from, Point to, const Material& gas);

private:
    AirId air_at(Point cell);
    /// Returns the amount of gas in one cell, in cells of open air.
    float gas_in_cell(Point cell) const;
    void add(Point cell, float gas, bool is_vapor);

    SignalAccess& world_;
    Tiles tiles_;
    std::vector<Pocket> pockets_;
    PocketFinder finder_;
};

}  // namespace scree::gas
