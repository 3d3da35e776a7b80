#pragma once

#include <memory>
#include <vector>

#include "scree/sim/access.hpp"

namespace scree {

/// A map of a world's gates and nets at one moment, for showing to the player. It is made by the same code that
/// wires the circuits in a tick, but needs no tick.
class CircuitMap {
public:
    struct Gate {
        Behavior behavior = Behavior::And;
        Anchor middle;  ///< The gate's cell that is nearest to its centroid.
        int size = 0;   ///< The number of its cells.
    };

    explicit CircuitMap(const CircuitAccess& world);
    ~CircuitMap();
    CircuitMap(const CircuitMap&) = delete;
    CircuitMap& operator=(const CircuitMap&) = delete;

    const std::vector<Gate>& gates() const { return gates_; }
    /// The number of the net at an anchor. There is none for what does not conduct, nor for bare metal that no
    /// part of a circuit touches.
    std::optional<int> net_at(const Anchor& anchor) const;
    std::vector<Anchor> cells_of(int net) const;

private:
    struct Wiring;

    std::unique_ptr<Wiring> wiring_;
    std::vector<Gate> gates_;
};

}  // namespace scree
