#pragma once

#include "render/atom_texture.hpp"
#include "scree/render/renderer.hpp"

namespace scree {

/// The state that all render passes share: the framebuffer, the textures of the cells, and the uniforms of
/// common.glsl.
class RenderContext {
public:
    RenderContext();

    AtomTexture atoms;
    /// The color of each texel of `atoms`, as `packed_look` in common.glsl stores it.
    gl::Texture colors{gl::Texture::Kind::Colors};

    PassTimes* times = nullptr;

    /// Prepares for a frame. Returns whether the materials, the view mode or the quality have changed since the
    /// last call.
    bool set_up(const World& world, Style style);
    Style style() const { return style_; }
    /// Returns the shaders' uniform `frame`: the cell at the corner of the atom texture in x and y, and the
    /// cells for each texel in z.
    glm::vec3 frame() const { return {atoms.cells().left, atoms.cells().top, atoms.cells_per_texel()}; }

    /// Returns the size of a texture that has a texel for each 2 x 2 of the atom texture.
    Point half_size() const {
        return {std::max(1, atoms.texture().size().x / 2), std::max(1, atoms.texture().size().y / 2)};
    }

    /// Binds a program, and sets the shared uniforms. The program's own textures must use units from
    /// `first_free_unit` on.
    void use(const gl::Program& program) const;
    /// Binds a program and up to three render targets, which are resized to `size`.
    void start(const gl::Program& program, Point size, std::span<gl::Texture* const> targets) const;
    void start(const gl::Program& program, Point size, gl::Texture& target) const {
        start(program, size, std::array{&target});
    }
    /// Attaches the buffer that says what kind of matter each texel holds, as a depth. The `cells` pass writes
    /// it, and each `lit` pass tests it to shade only its own kind. That saves far more than a branch in a
    /// shader does, because a software renderer runs both sides of a branch. `start` detaches it.
    void attach_kinds();
    void read_from(const gl::Texture& source) const;
    static void fill(Rect area);
    /// Ends a pass, for `times`.
    void end_pass(std::string_view name) const {
        if (times != nullptr) times->charge(name);
    }

    static constexpr int first_free_unit = 2;

private:
    void load_palette();

    gl::Texture palette_{gl::Texture::Kind::Colors};
    gl::Texture randoms_{gl::Texture::Kind::Pattern};
    gl::Object kinds_{glGenRenderbuffers, glDeleteRenderbuffers};
    Point kinds_size_;
    gl::Object framebuffer_{glGenFramebuffers, glDeleteFramebuffers};
    gl::Object no_vertices_{glGenVertexArrays, glDeleteVertexArrays};
    std::shared_ptr<const MaterialTable> materials_;
    Style style_;
    Point world_size_;
    float clock_ = 0;
};

}  // namespace scree
