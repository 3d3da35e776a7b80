#pragma once

#include <vector>

#include "scree/sim/access.hpp"
#include "scree/sim/simulation.hpp"

namespace scree {

/// An atom whose turn depends on whether it has light.
struct Basker {
    Point cell;
    MaterialId material = empty_id;
    const Reaction* reaction = nullptr;
    Point partner;
};

/// What a job adds to the world's lists. These are merged in chunk order, so threads cannot reorder them.
struct Outbox {
    std::size_t most_particles = 0;  ///< its share of the space that the world has left
    std::vector<Particle> particles;
    std::vector<Blast> blasts;
    std::vector<Gust> puffs;
    std::vector<Point> cuts;
    std::vector<Event> events;
    MovingGrains grains;
    std::vector<Basker> baskers;

    void report(const Event& event) {
        if (event.amount > 0) events.push_back(event);
    }

    /// All but the grains and the baskers.
    void deliver(RuleAccess& world) const {
        assert(particles.size() <= space_in(world.particles));
        append(world.particles, particles);
        append(world.blasts, blasts);
        append(world.puffs, puffs);
        append(world.cuts, cuts);
        append(world.events, events);
    }
};

}  // namespace scree
