#pragma once

#include "render/lighting.hpp"

namespace scree {

/// The passes that draw what is not in the grid, or moves too fast for it: particles, the trails of falling
/// drops, the sheets that those run together into, and joints.
class Trails {
public:
    /// Finds the joints in view, and the atoms that fly or fall. Without effects it finds only particles, and
    /// gives them no trails.
    void collect(const RenderContext& context, const World& world, bool has_effects);
    void add_joints(const RenderContext& context, const World& world);
    void clear();
    /// Adds up long streaks behind the drops, in `sheets`. Those of the last few ticks stay as in a long
    /// exposure, unless `ticks` is empty.
    void draw_sheets(const RenderContext& context, std::optional<float> ticks);
    /// Draws on the context's current render target. `lighting` is null if effects are off.
    void draw(const RenderContext& context, const Lighting* lighting) const;

    /// A texture at half resolution, with the color of falling liquid times its density, and the density.
    const gl::Texture& sheets() const { return sheets_; }

private:
    struct Vertex {
        Vec2 position;
        float share = 1;  ///< the opacity at this vertex
        AtomTexel atom;
    };

    void add_line(const World& world, const Atom& atom, Point cell, Vec2 velocity);
    void add_ray(const World& world, const Particle& ray);
    void add_drops(const World& world, const Chunk& chunk);
    void submit(GLenum kind, std::span<const Vertex> vertices) const;

    gl::Program program_{"trail.vert", "trail.frag"};
    gl::Program sheet_program_{"sheet.vert", "trail.frag"};
    gl::Program fade_{"quad.vert", "fade.frag"};
    gl::Object layout_{glGenVertexArrays, glDeleteVertexArrays};
    gl::Object buffer_{glGenBuffers, glDeleteBuffers};
    gl::Texture sheets_{gl::Texture::Kind::Colors};
    std::vector<Vertex> points_;
    std::vector<Vertex> lines_;
    std::vector<Vertex> streaks_;
};

}  // namespace scree
