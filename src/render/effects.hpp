#pragma once

#include "render/dust_clouds.hpp"
#include "render/history_pass.hpp"
#include "render/rooms/back_walls.hpp"
#include "render/shockwaves.hpp"
#include "render/trails.hpp"

namespace scree {

/// All that the fair and the full quality add to the colored cells: the backdrop, light, smoke, foam and
/// blasts.
class Effects {
public:
    /// How this frame differs from the last one.
    struct Frame {
        bool has_changed_cells = false;
        bool is_new_view = false;
        bool is_shown = true;  ///< A frame that is not shown only advances what later ones remember.
    };

    void forget();
    void note(const Event& event);
    /// Returns whether the picture would change over time even in a world at rest.
    bool is_lively() const { return ticks_still_ < ticks_to_settle; }
    Vec2 shake() const { return shockwaves_.shake(); }

    /// Brings the textures of the effects up to the world's tick.
    void advance(const RenderContext& context, const World& world, Trails& trails, Frame frame);
    /// Shades some texels of the picture, and leaves it as the render target.
    void compose(RenderContext& context, const Trails& trails, Rect texels, gl::Texture& picture);

    const Lighting& lighting() const { return lighting_; }

private:
    /// By this many ticks after the last change, dust has settled and wet marks have dried.
    static constexpr float ticks_to_settle = DustClouds::longest_life + 60;

    void draw_backdrop(const RenderContext& context, const World& world, float ticks, bool is_whole);
    void advance_volumes(const RenderContext& context, const World& world, const Trails& trails, float ticks,
                         bool is_urgent);
    void step_water(const RenderContext& context, const Trails& trails, float ticks);
    void step_vapor(const RenderContext& context, const World& world, const Trails& trails, float ticks);

    gl::Program sky_{"quad.vert", "backdrop.frag"};
    gl::Program lit_air_{"quad.vert", "lit_air.frag"};
    gl::Program lit_liquid_{"quad.vert", "lit_liquid.frag"};
    gl::Program lit_solid_{"quad.vert", "lit_solid.frag"};
    gl::Program blast_{"quad.vert", "blast.frag"};
    gl::Texture backdrop_{gl::Texture::Kind::Colors};
    gl::Texture motion_{gl::Texture::Kind::Colors};
    gl::Texture before_blasts_{gl::Texture::Kind::Colors};
    /// The targets are the smoke, the flames and their noise.
    HistoryPass<3> vapor_{"vapor.frag", {"last_smoke", "last_flame", nullptr}};
    HistoryPass<1> water_{"water.frag", {"last_wash"}};
    BackWalls back_walls_;
    Lighting lighting_;
    Shockwaves shockwaves_;
    DustClouds dust_;
    std::optional<std::int64_t> tick_;  ///< The tick of the last frame.
    float ticks_still_ = 0;
    float ticks_dry_ = 0;  ///< The time since liquid was last in view. Once all has dried, its pass is skipped.
    /// Below full quality the water and the vapor take turns, and the one that waits is owed these ticks.
    float ticks_owed_ = 0;
    bool is_turn_of_water_ = false;
    /// Whether the last frame was not shown, and so skipped the lighting.
    bool is_light_stale_ = false;
    std::size_t dirty_chunks_ = 0;
};

}  // namespace scree
