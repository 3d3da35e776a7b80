#pragma once

#include "render/lighting.hpp"

namespace scree {

/// The pass that draws particles over the picture. With effects on, particles and falling drops get motion
/// trails.
class Trails {
public:
    /// Draws on the context's current render target. `lighting` is null if effects are off.
    void draw(const RenderContext& context, const World& world, const Lighting* lighting);

private:
    struct Vertex {
        Vec2 position;
        float share = 1;  ///< the opacity at this vertex
        AtomTexel atom;
    };

    void add_line(const World& world, const Atom& atom, Point cell, Vec2 velocity);
    void add_ray(const World& world, const Particle& ray);
    void add_drops(const World& world, const Chunk& chunk);

    gl::Program program_{"trail.vert", "trail.frag"};
    gl::Object layout_{glGenVertexArrays, glDeleteVertexArrays};
    gl::Object buffer_{glGenBuffers, glDeleteBuffers};
    std::vector<Vertex> vertices_;
};

}  // namespace scree
