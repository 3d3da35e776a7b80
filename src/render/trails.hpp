#pragma once

#include "render/lighting.hpp"

namespace scree {

/// Draws particles over the picture. With effects, they and falling drops are lines along their paths.
class Trails {
public:
    /// On what the context is drawing on. `lighting` is null with no effects.
    void draw(const RenderContext& context, const World& world, const Lighting* lighting);

private:
    struct Vertex {
        Vec2 position;
        float share = 1;  ///< of it that shows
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
