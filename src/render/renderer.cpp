#include "scree/render/renderer.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "render/atom_texture.hpp"

namespace scree {

namespace {

/// As common.glsl numbers them.
enum Look : std::uint8_t {
    plain_look,
    gas_look,
    flame_look,
    lamp_look,
    fading_look,
    conductor_look,
    tinted_look,
    liquid_look
};

/// Cells to a texel of light, each way.
constexpr int light_coarseness = 4;

Look look_of(const Material& material) {
    if (material.keeps_color) return tinted_look;
    if (material.behavior == Behavior::Plasma) return flame_look;
    if (material.behavior == Behavior::Gas) return material.lifetime > 0 ? fading_look : gas_look;
    if (material.behavior == Behavior::Liquid) return liquid_look;
    if (material.lamp) return lamp_look;
    return material.conducts && !material.is_circuitry() ? conductor_look : plain_look;
}

glm::vec4 edges_of(Rect rect) {
    return {rect.left, rect.top, rect.right, rect.bottom};
}
Vec2 texel_size(const gl::Texture& texture) {
    return {1 / to_vec(texture.size()).x, 1 / to_vec(texture.size()).y};
}

Raster<Color> read_pixels(Rect area) {
    Raster<Color> pixels(area.size());
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(area.left, area.top, area.width(), area.height(), GL_RGB, GL_UNSIGNED_BYTE,
                 pixels.values().data());
    return pixels;
}

}  // namespace

/// Colors and light are worked out once for each cell, and only then scaled up, which suits software OpenGL.
class Renderer::Passes {
public:
    AtomTexture atoms;

    /// Returns whether it differs from the last.
    bool load_palette(const std::shared_ptr<const MaterialTable>& materials, Style style) {
        if (materials == materials_ && style == style_) return false;
        materials_ = materials;
        style_ = style;
        std::array<std::array<AtomTexel, 256>, 3> rows{};
        for (const MaterialId id : materials->listed()) {
            const Material& material = (*materials)[id];
            const auto& [first, second] = material.colors;
            rows[0][id] = {first.red, first.green, first.blue, static_cast<std::uint8_t>(material.glow * 255)};
            rows[1][id] = {
                second.red, second.green, second.blue,
                static_cast<std::uint8_t>(look_of(material) | std::lround(material.opacity * 31) << 3)};
        }
        for (int level = 0; level < 256; ++level) {
            const Color color = legend_of(style.mode).color_at(level);
            rows[2][level] = {color.red, color.green, color.blue, 255};
        }
        palette_.resize({256, 3});
        palette_.upload({0, 0, 256, 3}, rows.data());
        return true;
    }

    /// Only the texels of `changed` are colored again.
    void color_cells(Rect changed) {
        start(cells_, colors_, atoms.texture().size());
        cells_.set("atoms", atoms.texture(), 1);
        fill(changed);
    }

    void spread_light(Rect changed) {
        const Point texels = atoms.texture().size();
        const auto coarse = [](int fine) { return (fine + light_coarseness - 1) / light_coarseness; };
        const Point size{coarse(texels.x), coarse(texels.y)};
        start(emit_, emission_, size);
        emit_.set("atoms", atoms.texture(), 1);
        fill({changed.left / light_coarseness, changed.top / light_coarseness, coarse(changed.right),
              coarse(changed.bottom)});
        const auto blur = [&](const gl::Texture& source, gl::Texture& target, Vec2 direction) {
            start(blur_, target, size);
            blur_.set("source", source, 1);
            blur_.set("texel_size", texel_size(source));
            blur_.set("direction", direction);
            fill(Rect::sized({}, size));
        };
        blur(emission_, half_blurred_, {1, 0});
        blur(half_blurred_, light_, {0, 1});
    }

    void compose(const World& world, Rect visible) {
        const gl::Program& program = style_.effects ? lit_ : flat_;
        start(program, picture_, colors_.size());
        program.set("colors", colors_, 1);
        program.set("light", light_, 2);
        program.set("texel_size", texel_size(colors_));
        program.set("height_range",
                    to_vec({atoms.cells().top, atoms.cells_per_texel()}) * (1 / to_vec(world.grid.size()).y));
        fill(texels_of(visible).grown(1));
        add_particles(world);
    }

    void compose_field(const World& world) {
        const Bitmap levels = measure_field(world, style_.mode, atoms.cells(), atoms.cells_per_texel());
        std::vector<AtomTexel> texels(levels.values().size());
        std::ranges::transform(levels.values(), texels.begin(),
                               [](std::uint8_t level) { return AtomTexel{level}; });
        if (levels_.size() != levels.size()) levels_.resize(levels.size());
        levels_.upload(levels.bounds(), texels.data());
        start(field_, picture_, colors_.size());
        field_.set("colors", colors_, 1);
        field_.set("field", levels_, 2);
        fill(levels.bounds());
    }

    void show(const Camera& camera, Point framebuffer_size) {
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glViewport(0, 0, framebuffer_size.x, framebuffer_size.y);
        clear(Rect::sized({}, framebuffer_size), surround_color);
        const Rect view = camera.viewport();
        clear(Rect::sized({view.left, framebuffer_size.y - view.bottom}, view.size()), {9, 10, 14});
        draw_quad(camera, framebuffer_size);
        glDisable(GL_SCISSOR_TEST);
    }

    Raster<Color> read(Rect cells) const {
        bind(picture_);
        Raster<Color> pixels = read_pixels(texels_of(cells));
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        return pixels;
    }

private:
    /// Leaves the scissor on, around `area`.
    static void clear(Rect area, Color color) {
        glEnable(GL_SCISSOR_TEST);
        glScissor(area.left, area.top, area.width(), area.height());
        const glm::vec3 shares = glm::vec3(color.red, color.green, color.blue) / 255.0F;
        glClearColor(shares[0], shares[1], shares[2], 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }

    void draw_quad(const Camera& camera, Point framebuffer_size) const {
        const Vec2 first = camera.to_world({});
        const Vec2 last = camera.to_world(to_vec(framebuffer_size));
        const auto stride = static_cast<float>(atoms.cells_per_texel());
        glBindVertexArray(no_vertices_.id());
        world_.use();
        world_.set("colors", picture_, 0);
        world_.set("cells_to_clip", glm::ortho(first.x, last.x, last.y, first.y));
        world_.set("shown", edges_of(camera.visible_cells()));
        world_.set("texture_frame", glm::vec3(atoms.cells().left, atoms.cells().top, stride));
        world_.set("texel_size", texel_size(picture_));
        world_.set("pixels_per_texel", std::max(1.0F, camera.pixels_per_cell() * stride));
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
    Rect texels_of(Rect cells) const {
        const Point corner = cells.corner() - atoms.cells().corner();
        const int stride = atoms.cells_per_texel();
        return Rect::sized({corner.x / stride, corner.y / stride},
                           {std::max(1, cells.width() / stride), std::max(1, cells.height() / stride)});
    }

    void bind(const gl::Texture& target) const {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.id(), 0);
    }

    void start(const gl::Program& program, gl::Texture& target, Point size) {
        if (target.size() != size) target.resize(size);
        bind(target);
        glViewport(0, 0, size.x, size.y);
        glBindVertexArray(no_vertices_.id());
        program.use();
        program.set("palette", palette_, 0);
    }

    static void fill(Rect area) {
        glEnable(GL_SCISSOR_TEST);
        glScissor(area.left, area.top, area.width(), area.height());
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glDisable(GL_SCISSOR_TEST);
    }

    void add_particles(const World& world) {
        vertices_.clear();
        for (const Particle& particle : world.particles)
            if (particle.waited == 0)
                vertices_.push_back(
                    {center_of(cell_at(particle.position)), texel_of(particle.atom, *world.materials)});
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
        particles_.set("palette", palette_, 0);
        particles_.set("cells_to_clip", glm::ortho(cells[0], cells[2], cells[1], cells[3]));
        glEnable(GL_BLEND);
        glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
        glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(vertices_.size()));
        glDisable(GL_BLEND);
    }

    struct ParticleVertex {
        Vec2 position;
        AtomTexel atom;
    };

    using Kind = gl::Texture::Kind;
    gl::Program cells_{"quad.vert", "cells.frag"};
    gl::Program emit_{"quad.vert", "emit.frag"};
    gl::Program blur_{"quad.vert", "blur.frag"};
    gl::Program lit_{"quad.vert", "lit.frag"};
    gl::Program flat_{"quad.vert", "flat.frag"};
    gl::Program field_{"quad.vert", "field.frag"};
    gl::Program particles_{"particle.vert", "particle.frag"};
    gl::Program world_{"world.vert", "world.frag"};
    gl::Texture palette_{Kind::Colors};
    gl::Texture colors_{Kind::Colors};
    gl::Texture emission_{Kind::Colors};
    gl::Texture half_blurred_{Kind::Colors};
    gl::Texture light_{Kind::FineColors};
    gl::Texture levels_{Kind::Integers};
    gl::Texture picture_{Kind::Colors};
    gl::Object framebuffer_{glGenFramebuffers, glDeleteFramebuffers};
    gl::Object no_vertices_{glGenVertexArrays, glDeleteVertexArrays};
    gl::Object particle_layout_{glGenVertexArrays, glDeleteVertexArrays};
    gl::Object particle_buffer_{glGenBuffers, glDeleteBuffers};
    std::shared_ptr<const MaterialTable> materials_;
    Style style_;
    std::vector<ParticleVertex> vertices_;
};

Renderer::Renderer() : passes_(std::make_unique<Passes>()) {}
Renderer::~Renderer() = default;

void Renderer::forget_world() {
    passes_->atoms.forget();
}

void Renderer::draw(const World& world, const Camera& camera, Style style, Point framebuffer_size) {
    if (passes_->load_palette(world.materials, style)) forget_world();
    const AtomTexture::Changes changes = passes_->atoms.update(world, camera);
    chunks_uploaded_ = changes.chunks;
    if (changes.chunks > 0) passes_->color_cells(changes.texels);
    if (changes.chunks > 0 && style.effects) passes_->spread_light(changes.texels);
    if (style.mode == ViewMode::Normal)
        passes_->compose(world, camera.visible_cells());
    else
        passes_->compose_field(world);
    passes_->show(camera, framebuffer_size);
}

Raster<Color> Renderer::read_cells(const Camera& camera) const {
    return passes_->read(camera.visible_cells());
}

Raster<Color> Renderer::read_window(Rect area, Point framebuffer_size) {
    const Raster<Color> upside_down =
        read_pixels(Rect::sized({area.left, framebuffer_size.y - area.bottom}, area.size()));
    Raster<Color> pixels(area.size());
    pixels.bounds().for_each([&](Point at) { pixels[at] = upside_down[{at.x, area.height() - 1 - at.y}]; });
    return pixels;
}

}  // namespace scree
