#pragma once

#include "scree/world/body_finder.hpp"
#include "sim/signals/netlist.hpp"

namespace scree::signals {

/// Works the magnets of one tick.
class Magnets {
public:
    explicit Magnets(SignalAccess& world) : world_(world) {}

    /// Draws the magnetic atoms of bodies toward a magnet, and its own body toward them.
    void pull_iron(const Part& magnet);
    /// Wakes what a magnet may have held, as it goes dead.
    void let_go_of_iron(const Part& magnet);

private:
    /// The indices of the bodies that overlap a box, in order.
    std::vector<std::size_t> bodies_in(Rect box);

    SignalAccess& world_;
    std::optional<BodyFinder> finder_;  ///< made for the first magnet that needs it
};

}  // namespace scree::signals
