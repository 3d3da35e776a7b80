#pragma once

// The particle layer holds the atoms that have been flung out of the grid, until they land again.

#include <algorithm>
#include <cassert>
#include <vector>

#include "scree/world/atom.hpp"

namespace scree {

/// An atom in flight.
struct Particle {
    Atom atom;
    Vec2 position;
    Vec2 velocity;   ///< cells a tick
    int waited = 0;  ///< ticks for which it has found no space to land
};

using ParticleLayer = std::vector<Particle>;

/// When a world has this many particles, atoms that would have been flung stay in the grid. Rays
/// have a limit of their own, and are emitted even then.
inline constexpr std::size_t most_particles = 200'000;

/// How many more particles may be launched.
inline std::size_t space_in(const ParticleLayer& particles) {
    return most_particles - std::min(particles.size(), most_particles);
}

inline bool has_space(const ParticleLayer& particles) {
    return space_in(particles) > 0;
}

/// Adds a particle. The caller must have checked that there is space.
inline void launch(ParticleLayer& particles, const Particle& particle) {
    assert(has_space(particles) && particle.atom.material != empty_id);
    particles.push_back(particle);
}

/// An explosion that will go off in the next blast phase.
struct Blast {
    Point center;
    int strength = 0;
};

}  // namespace scree
