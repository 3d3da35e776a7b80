#include "render/effects.hpp"

#include "render/motion_texture.hpp"

namespace scree {

void Effects::forget() {
    tick_.reset();
    shockwaves_.clear();
    dust_.clear();
}

void Effects::note(const Event& event) {
    if (event.kind == Event::Kind::Blast) shockwaves_.note(event);
    dust_.note(event);
    back_walls_.note(event);
}

void Effects::advance(const RenderContext& context, const World& world, Trails& trails, Frame frame) {
    constexpr std::int64_t longest_gap = 30;  // ticks
    const std::int64_t gap = std::abs(world.tick - tick_.value_or(world.tick));
    const bool has_jumped = !std::exchange(tick_, world.tick) || gap > longest_gap;
    const auto ticks = static_cast<float>(gap);
    const bool is_still = !frame.has_changed_cells && world.particles.empty();
    ticks_still_ = is_still ? std::min(ticks_still_ + ticks, ticks_to_settle) : 0;
    const bool is_new = has_jumped || frame.is_new_view;
    if (!is_new && !is_light_stale_ && !frame.has_changed_cells && (gap == 0 || !is_lively())) return;

    if (has_jumped) {
        back_walls_.forget();
        water_.forget();
        ticks_dry_ = ticks_to_settle;
    }
    draw_backdrop(context, world, ticks, is_new);
    // After an edit of a paused world no time passes for smoke to fade in. So the smoke is rebuilt, or that of
    // erased atoms would stay.
    const std::size_t dirty_chunks = world.grid.dirty_chunks().size();
    const bool is_edited = std::exchange(dirty_chunks_, dirty_chunks) != dirty_chunks && gap == 0;
    if (has_jumped || is_edited) vapor_.forget();
    shockwaves_.age(ticks);
    trails.draw_sheets(context, is_new || is_edited ? std::nullopt : std::optional(ticks));
    advance_volumes(context, world, trails, ticks, is_new || gap == 0);
    dust_.age(ticks);
    if (frame.is_shown) lighting_.update(context, vapor_.latest(1), backdrop_, is_new || gap == 0);
    is_light_stale_ = !frame.is_shown;
    context.end_pass("light");
}

void Effects::draw_backdrop(const RenderContext& context, const World& world, float ticks, bool is_whole) {
    // A wall is shaded by how near its edges are, so a change shows this many texels away.
    constexpr int reach_of_shade = 8;
    const Rect changed = back_walls_.update(world, context.atoms, ticks);
    context.end_pass("rooms");
    if (changed.empty() && !is_whole) return;
    context.start(sky_, context.colors.size(), backdrop_);
    sky_.set("walls", back_walls_.texture(), RenderContext::first_free_unit);
    RenderContext::fill(is_whole ? Rect::sized({}, backdrop_.size()) : changed.grown(reach_of_shade));
    context.end_pass("backdrop");
}

void Effects::advance_volumes(const RenderContext& context, const World& world, const Trails& trails,
                              float ticks, bool is_urgent) {
    constexpr int steps_for_a_past = 8;
    constexpr float longest_step = 3;
    measure_motion(context, world, motion_);
    context.end_pass("motion");
    const bool takes_turns = !is_urgent && context.style().quality != Quality::Full;
    is_turn_of_water_ = !is_turn_of_water_;
    const float step = std::min(longest_step, ticks + std::exchange(ticks_owed_, takes_turns ? ticks : 0));

    // After a jump in time a pass has no last result to work from, so it takes several steps to build up its
    // smoke or foam at once. It also takes a step when no ticks have passed, to take in what has been painted
    // or has come into view.
    for (int left = water_.has_past() ? 0 : steps_for_a_past; left > 0; --left)
        step_water(context, trails, 1.5F);
    ticks_dry_ = context.atoms.may_show_liquid() ? 0 : std::min(ticks_dry_ + ticks, ticks_to_settle);
    if (is_urgent || (ticks_dry_ < ticks_to_settle && (!takes_turns || is_turn_of_water_)))
        step_water(context, trails, step);
    context.end_pass("water");
    for (int left = vapor_.has_past() ? 0 : steps_for_a_past; left > 0; --left)
        step_vapor(context, world, trails, 1.5F);
    if (!takes_turns || !is_turn_of_water_) step_vapor(context, world, trails, step);
    context.end_pass("vapor");
}

void Effects::step_water(const RenderContext& context, const Trails& trails, float ticks) {
    water_.step(context, ticks, [&](const gl::Program& program, int unit) {
        program.set("colors", context.colors, unit++);
        program.set("motion", motion_, unit++);
        program.set("sheets", trails.sheets(), unit);
    });
}

void Effects::step_vapor(const RenderContext& context, const World& world, const Trails& trails, float ticks) {
    vapor_.step(context, ticks, [&](const gl::Program& program, int unit) {
        const DustClouds::Uniforms dust = dust_.uniforms(*world.materials);
        program.set("colors", context.colors, unit++);
        program.set("motion", motion_, unit++);
        program.set("sheets", trails.sheets(), unit++);
        program.set("washes", water_.latest(0), unit++);
        program.set("backdrop", backdrop_, unit);
        program.set("blasts", shockwaves_.all());
        program.set("dust_shapes", dust.shapes);
        program.set("dust_tints", dust.tints);
    });
}

void Effects::compose(RenderContext& context, const Trails& trails, Rect texels, gl::Texture& picture) {
    struct Layer {
        const gl::Program& program;
        const char* name;
        GLenum depth_test;  ///< This picks the texels of one kind, as `depth_of` in cells.frag has marked them.
    };
    const bool has_flash = shockwaves_.has_flash();
    context.start(lit_air_, context.colors.size(), has_flash ? before_blasts_ : picture);
    context.attach_kinds();
    glEnable(GL_DEPTH_TEST);
    glDepthMask(GL_FALSE);
    for (const auto& [program, name, depth_test] :
         {Layer{lit_air_, "air", GL_GREATER}, Layer{lit_liquid_, "liquid", GL_EQUAL},
          Layer{lit_solid_, "solid", GL_LESS}}) {
        context.use(program);
        int unit = RenderContext::first_free_unit;
        program.set("atoms", context.atoms.texture(), unit++);
        program.set("colors", context.colors, unit++);
        program.set("smokes", vapor_.latest(0), unit++);
        program.set("flames", vapor_.latest(1), unit++);
        program.set("grains", vapor_.latest(2), unit++);
        program.set("washes", water_.latest(0), unit++);
        program.set("sheets", trails.sheets(), unit++);
        program.set("backdrop", backdrop_, unit++);
        program.set("light", lighting_.in_air(), unit++);
        program.set("solid_light", lighting_.on_solids(), unit);
        program.set("light_scale", lighting_.scale());
        glDepthFunc(depth_test);
        RenderContext::fill(texels);
        context.end_pass(name);
    }
    glDepthMask(GL_TRUE);
    glDisable(GL_DEPTH_TEST);
    if (!has_flash) return;

    context.start(blast_, context.colors.size(), picture);
    blast_.set("picture", before_blasts_, RenderContext::first_free_unit);
    blast_.set("colors", context.colors, RenderContext::first_free_unit + 1);
    blast_.set("blasts", shockwaves_.all());
    blast_.set("flashes", context.style().flashes ? 1.0F : 0.0F);
    RenderContext::fill(texels);
    context.end_pass("blast");
}

}  // namespace scree
