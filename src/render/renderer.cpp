#include "scree/render/renderer.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "render/effects.hpp"

namespace scree {
namespace {

/// Reads pixels from the bound framebuffer. It reads RGBA and drops the alpha, since WebGL guarantees only
/// RGBA.
Raster<Color> read_pixels(Rect area) {
    Raster<AtomTexel> texels(area.size());
    glReadPixels(area.left, area.top, area.width(), area.height(), GL_RGBA, GL_UNSIGNED_BYTE,
                 texels.values().data());
    Raster<Color> pixels(area.size());
    std::ranges::transform(texels.values(), pixels.values().begin(),
                           [](AtomTexel texel) { return Color{texel[0], texel[1], texel[2]}; });
    return pixels;
}

/// Clears an area to a color. It leaves the scissor test on, and set to that area.
void clear(Rect area, Color color) {
    glEnable(GL_SCISSOR_TEST);
    glScissor(area.left, area.top, area.width(), area.height());
    const glm::vec3 shares = glm::vec3(color.red, color.green, color.blue) / 255.0F;
    glClearColor(shares[0], shares[1], shares[2], 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

}  // namespace

/// The render passes and their textures. Colors and light are computed once for each cell, and only then scaled
/// up to the window, which keeps software OpenGL fast enough.
class Renderer::Passes {
public:
    RenderContext context;
    Effects effects;

    void forget() {
        context.atoms.forget();
        effects.forget();
    }

    bool is_lively() const { return effects.is_lively() && has_effects(); }

    /// Returns how many chunks had changed.
    int draw(const World& world, const Camera& camera, Style style, const CellSource* source, bool is_shown) {
        const bool is_restyled = style != context.style();
        if (context.set_up(world, style)) forget();
        drawn_ = camera.visible_cells();
        const Rect cells = context.atoms.cells();
        const int stride = context.atoms.cells_per_texel();
        const AtomTexture::Changes changes = context.atoms.update(world, camera, source, has_effects());
        context.end_pass("upload");
        if (changes.chunks > 0) color_cells(changes.texels);
        if (style.mode != ViewMode::Normal) {
            compose_field(world, source);
            return changes.chunks;
        }

        source == nullptr ? trails_.collect(context, world, has_effects()) : trails_.clear();
        context.end_pass("trails");
        const bool is_reframed = cells != context.atoms.cells() || stride != context.atoms.cells_per_texel();
        if (has_effects())
            effects.advance(context, world, trails_,
                            {changes.chunks > 0, is_restyled || is_reframed, is_shown});
        if (!is_shown) return changes.chunks;
        const Rect texels = texels_of(camera.visible_cells()).grown(2);
        has_effects() ? effects.compose(context, trails_, texels, picture_) : compose_flat(texels);
        trails_.draw(context, has_effects() ? &effects.lighting() : nullptr);
        context.end_pass("trails");
        return changes.chunks;
    }

    void show(const Camera& camera, Point framebuffer_size) const {
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glViewport(0, 0, framebuffer_size.x, framebuffer_size.y);
        clear(Rect::sized({}, framebuffer_size), surround_color);
        const Rect view = camera.viewport();
        clear(Rect::sized({view.left, framebuffer_size.y - view.bottom}, view.size()), {9, 10, 14});

        const Vec2 shake = has_effects() && context.style().flashes ? effects.shake() : Vec2{};
        const Vec2 first = camera.to_world({}) + shake;
        const Vec2 last = camera.to_world(to_vec(framebuffer_size)) + shake;
        const Rect shown = camera.visible_cells().clipped_to(drawn_);
        context.use(world_);
        world_.set("colors", picture_, RenderContext::first_free_unit);
        world_.set("cells_to_clip", glm::ortho(first.x, last.x, last.y, first.y));
        world_.set("shown", glm::vec4(shown.left, shown.top, shown.right, shown.bottom));
        world_.set("pixels_per_texel", std::max(1.0F, camera.pixels_per_cell() * context.frame().z));
        if (!shown.empty()) glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        glDisable(GL_SCISSOR_TEST);
    }

    Raster<Color> read(Rect cells) const {
        context.read_from(picture_);
        Raster<Color> pixels = read_pixels(texels_of(cells));
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        return pixels;
    }

private:
    bool has_effects() const {
        return context.style().quality != Quality::Plain && context.style().mode == ViewMode::Normal;
    }

    void color_cells(Rect texels) {
        context.start(cells_, context.atoms.texture().size(), context.colors);
        cells_.set("atoms", context.atoms.texture(), RenderContext::first_free_unit);
        if (has_effects()) {
            context.attach_kinds();
            glEnable(GL_DEPTH_TEST);
            glDepthFunc(GL_ALWAYS);
        }
        RenderContext::fill(texels);
        glDisable(GL_DEPTH_TEST);
        context.end_pass("cells");
    }

    void compose_flat(Rect texels) {
        context.start(flat_, context.colors.size(), picture_);
        flat_.set("colors", context.colors, RenderContext::first_free_unit);
        RenderContext::fill(texels);
        context.end_pass("flat");
    }

    void measure_levels(const World& world) {
        const Bitmap levels =
            measure_field(world, context.style().mode, context.atoms.cells(), context.atoms.cells_per_texel());
        std::vector<AtomTexel> texels(levels.values().size());
        std::ranges::transform(levels.values(), texels.begin(),
                               [](std::uint8_t level) { return AtomTexel{level}; });
        levels_.upload(levels.bounds(), texels.data());
    }

    void compose_field(const World& world, const CellSource* source) {
        if (levels_.size() != context.colors.size()) levels_.resize(context.colors.size());
        if (source != nullptr && context.style().mode == ViewMode::Temperature)
            source->fill(levels_, context.atoms.cells().corner(), context.atoms.cells_per_texel(),
                         &legend_of(ViewMode::Temperature));
        else
            measure_levels(world);

        context.start(field_, context.colors.size(), picture_);
        field_.set("colors", context.colors, RenderContext::first_free_unit);
        field_.set("field", levels_, RenderContext::first_free_unit + 1);
        RenderContext::fill(Rect::sized({}, levels_.size()));
        trails_.clear();
        if (source == nullptr) trails_.add_joints(context, world);
        trails_.draw(context, nullptr);
    }

    Rect texels_of(Rect cells) const {
        const Point corner = cells.corner() - context.atoms.cells().corner();
        const int stride = context.atoms.cells_per_texel();
        return Rect::sized({corner.x / stride, corner.y / stride},
                           {std::max(1, cells.width() / stride), std::max(1, cells.height() / stride)});
    }

    gl::Program cells_{"quad.vert", "cells.frag"};
    gl::Program flat_{"quad.vert", "flat.frag"};
    gl::Program field_{"quad.vert", "field.frag"};
    gl::Program world_{"world.vert", "world.frag"};
    gl::Texture levels_{gl::Texture::Kind::Integers};
    gl::Texture picture_{gl::Texture::Kind::Colors};
    Trails trails_;
    /// The cells that `draw` last covered. The camera may have moved since.
    Rect drawn_;
};

Renderer::Renderer() : passes_(std::make_unique<Passes>()) {}

Renderer::~Renderer() = default;

void Renderer::forget_world() {
    passes_->forget();
}

void Renderer::note(std::span<const Event> events) {
    for (const Event& event : events) passes_->effects.note(event);
}

void Renderer::draw(const World& world, const Camera& camera, Style style, const CellSource* source) {
    chunks_uploaded_ = passes_->draw(world, camera, style, source, true);
}

void Renderer::follow(const World& world, const Camera& camera, Style style) {
    passes_->draw(world, camera, style, nullptr, false);
}

void Renderer::show(const Camera& camera, Point framebuffer_size) {
    passes_->show(camera, framebuffer_size);
}

bool Renderer::is_lively() const {
    return passes_->is_lively();
}

void Renderer::time_passes(PassTimes* times) {
    passes_->context.times = times;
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
