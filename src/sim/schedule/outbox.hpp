#pragma once

#include <vector>

#include "scree/sim/access.hpp"
#include "scree/sim/simulation.hpp"

namespace scree {

/// A request to find out whether an atom has light, and then to finish its turn. It is answered after the pass.
struct LightQuery {
    Point cell;
    MaterialId material = empty_id;
    /// The reaction with the neighbor at the offset `partner` that depends on the light. It is null for a
    /// growing shoot.
    const Reaction* reaction = nullptr;
    Point partner;
};

/// The output of one parallel job, to be appended to the world's lists. Outboxes are merged in chunk order, so
/// the result does not depend on the timing of threads.
struct Outbox {
    /// What is left of this job's share of the world's space for flung atoms, and of its space for rays.
    std::size_t space_for_atoms = 0;
    std::size_t space_for_rays = 0;
    std::vector<Particle> particles;
    std::vector<Blast> blasts;
    std::vector<Gust> gas_sources;
    std::vector<Point> cuts;
    std::vector<Event> events;
    MovingGrains grains;
    std::vector<LightQuery> light_queries;

    void report(const Event& event) {
        if (event.amount > 0) events.push_back(event);
    }

    /// Appends the outbox's lists to the world's. The caller handles `grains` and `light_queries`, which the
    /// world does not store.
    void deliver(RuleAccess& world) const {
        append(world.particles, particles);
        append(world.blasts, blasts);
        append(world.gas_sources, gas_sources);
        append(world.cuts, cuts);
        append(world.events, events);
    }
};

}  // namespace scree
