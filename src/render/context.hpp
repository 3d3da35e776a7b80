#pragma once

#include "render/atom_texture.hpp"
#include "scree/render/renderer.hpp"

namespace scree {

/// What all passes share: the framebuffer, the cells, and the uniforms of common.glsl.
class RenderContext {
public:
    RenderContext();

    AtomTexture atoms;
    gl::Texture colors{gl::Texture::Kind::Colors};  ///< the look of each of those

    /// Returns whether the materials or the view mode differ from the last.
    bool set_up(const World& world, Style style);
    Style style() const { return style_; }
    /// The cell at the corner of the cells' texture, and cells to a texel.
    glm::vec3 frame() const { return {atoms.cells().left, atoms.cells().top, atoms.cells_per_texel()}; }

    /// Its own textures go in the units from `first_free_unit`.
    void use(const gl::Program& program) const;
    /// Has `program` draw on up to three targets, which take that size.
    void start(const gl::Program& program, Point size, std::initializer_list<gl::Texture*> targets) const;
    void start(const gl::Program& program, Point size, gl::Texture& target) const {
        start(program, size, {&target});
    }
    void read_from(const gl::Texture& source) const;
    static void fill(Rect area);

    static constexpr int first_free_unit = 2;

private:
    void load_palette();

    gl::Texture palette_{gl::Texture::Kind::Colors};
    gl::Texture randoms_{gl::Texture::Kind::Pattern};
    gl::Object framebuffer_{glGenFramebuffers, glDeleteFramebuffers};
    gl::Object no_vertices_{glGenVertexArrays, glDeleteVertexArrays};
    std::shared_ptr<const MaterialTable> materials_;
    Style style_;
    Point world_size_;
    float clock_ = 0;
};

}  // namespace scree
