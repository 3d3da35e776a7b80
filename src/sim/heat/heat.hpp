#pragma once

#include <span>
#include <vector>

#include "scree/base/workers.hpp"
#include "sim/schedule/outbox.hpp"

namespace scree {

/// The heat solver. It takes an explicit (forward Euler) step of the heat equation over each atom's four
/// neighbors n:
///
///     T' = T + sum of min(k, k_n) (T_n - T) / C
///
/// T is the temperature in eighths of a degree, k is the conductance, and C is the heat capacity. The solver
/// then melts, boils, freezes or ignites the atoms that have passed a transition temperature.
/// docs/solvers/heat.md describes the method.
class Conduction {
public:
    using Row = std::array<Heat, chunk_size>;

    /// A chunk's new temperatures. All are worked out before any is stored, so no direction is favored.
    struct Job {
        Chunk* chunk = nullptr;
        /// The rows in which heat flowed in this tick.
        Mask conducting_rows = 0;

        std::array<Row, chunk_size> heats;
        Outbox outbox;
    };

    void run(RuleAccess& world, Workers& workers, std::span<Chunk* const> awake);

private:
    std::vector<Job> jobs_;
};

/// Returns the temperature that empty cells have in conduction. They store none, and follow the weather.
Heat heat_of_air(const RuleAccess& world);

/// Computes a job's new temperatures from the present ones in and around its chunk.
void conduct(const RuleAccess& world, Conduction::Job& job);

/// Stores a job's temperatures, and returns the atoms that have passed a melting, boiling, freezing or ignition
/// point. Atoms that may have become hot enough to react are marked dirty.
MaskSquare store_heats(const MaterialTable& materials, const Conduction::Job& job);

}  // namespace scree
