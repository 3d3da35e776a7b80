#include "scree/render/renderer.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "render/trails.hpp"
#include "render/vapors.hpp"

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
    Shockwaves shockwaves;
    DustClouds dust;

    void forget() {
        context.atoms.forget();
        tick_.reset();
        shockwaves.clear();
        dust.clear();
    }

    bool is_lively() const { return ticks_still_ < Shockwaves::lifetime && has_effects(); }

    /// Returns how many chunks had changed.
    int draw(const World& world, const Camera& camera, Style style, const CellSource* source) {
        const bool is_restyled = style != context.style();
        if (context.set_up(world, style)) context.atoms.forget();
        drawn_ = camera.visible_cells();
        const glm::vec3 frame = context.frame();
        const AtomTexture::Changes changes = context.atoms.update(world, camera, source);
        context.end_pass("upload");
        if (changes.chunks > 0) {
            context.start(cells_, context.atoms.texture().size(), context.colors);
            cells_.set("atoms", context.atoms.texture(), RenderContext::first_free_unit);
            RenderContext::fill(changes.texels);
            context.end_pass("cells");
        }
        const bool is_reframed = frame != context.frame() || picture_.size() != context.colors.size();
        const bool is_new_view = is_restyled || is_reframed || !tick_;
        if (has_effects() && is_new_view) {
            context.start(sky_, context.colors.size(), backdrop_);
            RenderContext::fill(Rect::sized({}, backdrop_.size()));
            context.end_pass("backdrop");
        }
        if (has_effects()) advance_effects(world, changes.chunks > 0, is_new_view);

        if (style.mode != ViewMode::Normal) {
            compose_field(world, source);
            return changes.chunks;
        }
        has_effects() ? start_lit() : start_flat();
        RenderContext::fill(texels_of(camera.visible_cells()).grown(2));
        context.end_pass(has_effects() ? "lit" : "flat");
        if (source == nullptr) trails_.draw(context, world, has_effects() ? &lighting_ : nullptr);
        context.end_pass("trails");
        return changes.chunks;
    }

    void show(const Camera& camera, Point framebuffer_size) const {
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glViewport(0, 0, framebuffer_size.x, framebuffer_size.y);
        clear(Rect::sized({}, framebuffer_size), surround_color);
        const Rect view = camera.viewport();
        clear(Rect::sized({view.left, framebuffer_size.y - view.bottom}, view.size()), {9, 10, 14});

        const Vec2 shake = has_effects() && context.style().flashes ? shockwaves.shake() : Vec2{};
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

    void advance_effects(const World& world, bool has_changed, bool is_new_view) {
        constexpr std::int64_t longest_gap = 30;  // ticks
        const std::int64_t gap = std::abs(world.tick - tick_.value_or(world.tick));
        const bool has_jumped = !std::exchange(tick_, world.tick) || gap > longest_gap;
        const auto ticks = static_cast<float>(gap);
        if (has_jumped) vapors_.forget();
        ticks_still_ =
            has_changed || !world.particles.empty() ? 0 : std::min(ticks_still_ + ticks, Shockwaves::lifetime);
        if (!has_jumped && !is_new_view && !has_changed && (gap == 0 || ticks_still_ == Shockwaves::lifetime))
            return;

        // The world was edited while paused. No time passes for smoke to fade in, so the smoke is rebuilt, or
        // that of erased atoms would stay.
        if (gap == 0 && world.grid.dirty_chunks().size() != dirty_chunks_) vapors_.forget();
        dirty_chunks_ = world.grid.dirty_chunks().size();
        shockwaves.age(ticks);
        vapors_.advance(context, world, ticks, shockwaves, dust);
        context.end_pass("vapor");
        dust.age(ticks);
        lighting_.update(context, vapors_.flame(), has_jumped || is_new_view || gap == 0);
        context.end_pass("light");
    }

    void start_flat() {
        context.start(flat_, context.colors.size(), picture_);
        flat_.set("colors", context.colors, RenderContext::first_free_unit);
    }

    void start_lit() {
        context.start(lit_, context.colors.size(), picture_);
        int unit = RenderContext::first_free_unit;
        lit_.set("colors", context.colors, unit++);
        lit_.set("motion", vapors_.motion(), unit++);
        lit_.set("smokes", vapors_.smoke(), unit++);
        lit_.set("flames", vapors_.flame(), unit++);
        lit_.set("grains", vapors_.grain(), unit++);
        lit_.set("backdrop", backdrop_, unit++);
        lit_.set("light", lighting_.in_air(), unit++);
        lit_.set("solid_light", lighting_.on_solids(), unit);
        lit_.set("light_scale", lighting_.scale());
        lit_.set("blasts", shockwaves.all());
        lit_.set("flashes", context.style().flashes ? 1.0F : 0.0F);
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
    }

    Rect texels_of(Rect cells) const {
        const Point corner = cells.corner() - context.atoms.cells().corner();
        const int stride = context.atoms.cells_per_texel();
        return Rect::sized({corner.x / stride, corner.y / stride},
                           {std::max(1, cells.width() / stride), std::max(1, cells.height() / stride)});
    }

    gl::Program cells_{"quad.vert", "cells.frag"};
    gl::Program sky_{"quad.vert", "backdrop.frag"};
    gl::Program lit_{"quad.vert", "lit.frag"};
    gl::Program flat_{"quad.vert", "flat.frag"};
    gl::Program field_{"quad.vert", "field.frag"};
    gl::Program world_{"world.vert", "world.frag"};
    gl::Texture levels_{gl::Texture::Kind::Integers};
    gl::Texture backdrop_{gl::Texture::Kind::Colors};
    gl::Texture picture_{gl::Texture::Kind::Colors};
    Vapors vapors_;
    Lighting lighting_;
    Trails trails_;
    std::optional<std::int64_t> tick_;  ///< The tick of the last picture that had effects.
    /// The cells that `draw` last covered. The camera may have moved since.
    Rect drawn_;
    float ticks_still_ = 0;
    std::size_t dirty_chunks_ = 0;
};

Renderer::Renderer() : passes_(std::make_unique<Passes>()) {}

Renderer::~Renderer() = default;

void Renderer::forget_world() {
    passes_->forget();
}

void Renderer::note(std::span<const Event> events) {
    for (const Event& event : events) {
        if (event.kind == Event::Kind::Blast) passes_->shockwaves.note(event);
        passes_->dust.note(event);
    }
}

void Renderer::draw(const World& world, const Camera& camera, Style style, const CellSource* source) {
    chunks_uploaded_ = passes_->draw(world, camera, style, source);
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
