#pragma once

#include "sim/flow/hulls.hpp"
#include "sim/flow/multigrid.hpp"

namespace scree::flow {

/// Finds the pressures that keep the volume of every full node and every pocket, with the bodies giving way to
/// them in the same solve. It keeps only scratch memory between ticks.
class PressureSolver {
public:
    /// Adds the pressure's push to the links, and returns the pressures by unknown.
    std::span<const float> solve(Network& network, std::span<Hull> hulls);

private:
    int unknown_of_air(AirId air, Point corner);
    int far_unknown(const Network& network, const Link& link) const;
    void assemble(Network& network);
    void couple(const Network& network, std::span<Hull> hulls);
    void guess(const Network& network);
    void multiply(std::span<const float> x, std::span<float> product) const;
    void iterate(int blocks);

    TiedSystem system_;
    Multigrid multigrid_;
    std::span<Hull> hulls_;
    std::vector<int> pocket_unknowns_;
    std::vector<float> pressures_;
    std::vector<float> residuals_;  ///< the volume that each unknown would gain in a tick
    std::vector<float> direction_, scratch_;
};

}  // namespace scree::flow
