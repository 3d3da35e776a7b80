#pragma once

#include <span>
#include <vector>

#include "scree/base/workers.hpp"
#include "sim/schedule/outbox.hpp"

namespace scree {

/// Conducts heat between neighbors, then melts, boils, freezes and lights what has passed its point.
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

    void run(World& world, Workers& workers, std::span<Chunk* const> awake);

private:
    std::vector<Job> jobs_;
};

/// What empty cells pass for, though they store none.
Heat heat_of_air(const World& world);

/// Fills in a job from the temperatures in and around its chunk.
void conduct(const World& world, Conduction::Job& job);

/// Stores a job's temperatures, and returns the atoms that have passed one of their points. Those that
/// may have become hot enough to react are marked dirty.
MaskSquare store_heats(const MaterialTable& materials, const Conduction::Job& job);

}  // namespace scree
