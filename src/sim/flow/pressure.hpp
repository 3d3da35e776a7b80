#pragma once

#include "sim/flow/hulls.hpp"
#include "sim/solver/conjugate_gradients.hpp"

namespace scree::flow {

/// Finds the pressures that keep the volume of every full node, with pockets and bodies giving way to them in
/// the same solve. It keeps only scratch memory between ticks.
class PressureSolver {
public:
    explicit PressureSolver(Workers& workers) : multigrid_(workers) {}

    /// Returns the pressures by unknown.
    std::span<const float> solve(Network& network, std::span<Hull> hulls);

private:
    int unknown_of(Pocket& pocket);

    void assemble(Network& network);
    void couple(Network& network, std::span<Hull> hulls);
    void stand_in_for(const Hull& hull, Side axis);
    void guess(const Network& network);
    void multiply(std::span<const float> x, std::span<float> product) const;
    void iterate(const Network& network);

    Multigrid multigrid_;
    std::span<Hull> hulls_;
    /// What the multigrid has in place of the bodies. A second of `none` is zero.
    std::vector<TiedSystem::Tie> stand_ins_;

    std::vector<int> pools_;  ///< of the unknowns of nodes, which come first
    std::vector<float> pressures_;
    std::vector<float> residuals_;  ///< the volume that each unknown would gain in a tick
    std::vector<float> scratch_;
    ConjugateGradients iteration_;
};

/// Adds their push to the links.
void apply_pressures(Network& network, std::span<const float> pressures, Workers& workers);

}  // namespace scree::flow
