#pragma once

#include <span>
#include <vector>

#include "scree/base/workers.hpp"
#include "sim/schedule/outbox.hpp"

namespace scree {

/// The heat solver. It takes an explicit step of the heat equation over each atom's four neighbors n,
///
///     T' = T + sum of min(k, k_n) (T_n - T) / C
///
/// in eighths of a degree, with conductance k and heat capacity C. Then it melts, boils, freezes and lights
/// what has passed its point. docs/solvers/heat.md describes the method.
class Conduction {
public:
    using Row = std::array<Heat, chunk_size>;

    /// A chunk's new temperatures. All are worked out before any is stored, so no direction is favored.
    struct Job {
        Chunk* chunk = nullptr;
        Mask uneven_rows = 0;

        std::array<Row, chunk_size> heats;
        Outbox outbox;
    };

    void run(RuleAccess& world, Workers& workers, std::span<Chunk* const> awake);

private:
    std::vector<Job> jobs_;
};

/// What empty cells pass for, though they store none.
Heat heat_of_air(const RuleAccess& world);

/// Fills in a job from the temperatures in and around its chunk.
void conduct(const RuleAccess& world, Conduction::Job& job);

/// Stores a job's temperatures, and returns the atoms that have passed one of their points. Those that
/// may have become hot enough to react are marked dirty.
MaskSquare store_heats(const MaterialTable& materials, const Conduction::Job& job);

}  // namespace scree
