#include "scree/render/renderer.hpp"

#include <glm/ext/matrix_clip_space.hpp>

#include "render/atom_texture.hpp"

namespace scree {
namespace {

/// As atom_color.glsl numbers them.
enum Look : std::uint8_t { plain_look, gas_look, flame_look, lamp_look, fading_look, conductor_look };

Look look_of(const Material& material) {
    if (material.behavior == Behavior::Plasma) return flame_look;
    if (material.behavior == Behavior::Gas) return material.lifetime > 0 ? fading_look : gas_look;
    if (material.lamp) return lamp_look;
    return material.conducts ? conductor_look : plain_look;
}

struct ParticleVertex {
    Vec2 position;
    AtomTexel atom;
};

glm::vec4 edges_of(Rect rect) {
    return {rect.left, rect.top, rect.right, rect.bottom};
}

}  // namespace

/// Colors are worked out once for each cell, and only then scaled up, which suits software OpenGL too.
class Renderer::Passes {
public:
    AtomTexture atoms;

    void load_palette(const std::shared_ptr<const MaterialTable>& materials) {
        if (materials == materials_) return;
        materials_ = materials;
        std::array<std::array<AtomTexel, 256>, 2> rows{};
        for (const MaterialId id : materials->listed()) {
            const Material& material = (*materials)[id];
            const auto& [first, second] = material.colors;
            rows[0][id] = {first.red, first.green, first.blue, static_cast<std::uint8_t>(material.glow * 255)};
            rows[1][id] = {second.red, second.green, second.blue, look_of(material)};
        }
        palette_.resize({256, 2});
        palette_.upload({0, 0, 256, 2}, rows.data());
    }

    void color_cells(const World& world) {
        const Point size = atoms.texture().size();
        if (colors_.size() != size) colors_.resize(size);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, colors_.id(), 0);
        glViewport(0, 0, size.x, size.y);
        glBindVertexArray(no_vertices_.id());
        cells_.use();
        cells_.set("atoms", atoms.texture(), 0);
        cells_.set("palette", palette_, 1);
        cells_.set("height_range",
                   to_vec({atoms.cells().top, atoms.cells_per_texel()}) * (1 / to_vec(world.grid.size()).y));
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }

    void add_particles(const World& world) {
        vertices_.clear();
        for (const Particle& particle : world.particles)
            vertices_.push_back({center_of(cell_at(particle.position)), texel_of(particle.atom)});
        if (vertices_.empty()) return;
        glBindVertexArray(particle_layout_.id());
        glBindBuffer(GL_ARRAY_BUFFER, particle_buffer_.id());
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(vertices_).size_bytes()),
                     vertices_.data(), GL_STREAM_DRAW);
        glEnableVertexAttribArray(0);
        glEnableVertexAttribArray(1);
        glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(ParticleVertex), nullptr);
        glVertexAttribIPointer(1, 4, GL_UNSIGNED_BYTE, sizeof(ParticleVertex),
                               std::bit_cast<void*>(offsetof(ParticleVertex, atom)));

        const glm::vec4 cells = edges_of(atoms.cells());
        particles_.use();
        particles_.set("palette", palette_, 1);
        particles_.set("cells_to_clip", glm::ortho(cells[0], cells[2], cells[1], cells[3]));
        glEnable(GL_BLEND);
        glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
        glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(vertices_.size()));
        glDisable(GL_BLEND);
    }

    void show(const Camera& camera, Point framebuffer_size) {
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glViewport(0, 0, framebuffer_size.x, framebuffer_size.y);
        glClearColor(0.03F, 0.033F, 0.043F, 1);
        glClear(GL_COLOR_BUFFER_BIT);

        const Vec2 first = camera.to_world({});
        const Vec2 last = camera.to_world(to_vec(framebuffer_size));
        const Vec2 texels = to_vec(colors_.size());
        const auto stride = static_cast<float>(atoms.cells_per_texel());
        glBindVertexArray(no_vertices_.id());
        world_.use();
        world_.set("colors", colors_, 0);
        world_.set("cells_to_clip", glm::ortho(first.x, last.x, last.y, first.y));
        world_.set("shown", edges_of(camera.visible_cells()));
        world_.set("texture_frame", glm::vec3(atoms.cells().left, atoms.cells().top, stride));
        world_.set("texel_size", Vec2{1 / texels.x, 1 / texels.y});
        world_.set("pixels_per_texel", std::max(1.0F, camera.pixels_per_cell() * stride));
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }

private:
    gl::Program cells_{"quad.vert", "cells.frag"};
    gl::Program particles_{"particle.vert", "particle.frag"};
    gl::Program world_{"world.vert", "world.frag"};
    gl::Texture palette_{gl::Texture::Kind::Colors};
    gl::Texture colors_{gl::Texture::Kind::Colors};
    gl::Object framebuffer_{glGenFramebuffers, glDeleteFramebuffers};
    gl::Object no_vertices_{glGenVertexArrays, glDeleteVertexArrays};
    gl::Object particle_layout_{glGenVertexArrays, glDeleteVertexArrays};
    gl::Object particle_buffer_{glGenBuffers, glDeleteBuffers};
    std::shared_ptr<const MaterialTable> materials_;
    std::vector<ParticleVertex> vertices_;
};

Renderer::Renderer() : passes_(std::make_unique<Passes>()) {}

Renderer::~Renderer() = default;

void Renderer::forget_world() {
    passes_->atoms.forget();
}

void Renderer::draw(const World& world, const Camera& camera, Point framebuffer_size) {
    passes_->load_palette(world.materials);
    chunks_uploaded_ = passes_->atoms.update(world.grid, camera);
    passes_->color_cells(world);
    passes_->add_particles(world);
    passes_->show(camera, framebuffer_size);
}

}  // namespace scree
