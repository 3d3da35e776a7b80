#pragma once

#include "render/context.hpp"
#include "render/dust_clouds.hpp"
#include "render/shockwaves.hpp"

namespace scree {

/// The textures that show smoke and flames as continuous volumes, and the texture of the air's and the liquid's
/// velocities, which carries them and the ripples.
class Vapors {
public:
    void forget() { has_past_ = false; }
    /// Advances the smoke and the flames. After `forget`, it runs several steps, so that the volumes look
    /// developed at once.
    void advance(const RenderContext& context, const World& world, float ticks, const Shockwaves& shockwaves,
                 const DustClouds& dust);

    const gl::Texture& motion() const { return motion_; }
    const gl::Texture& grain() const { return grain_; }
    const gl::Texture& smoke() const { return smoke_[latest_]; }
    const gl::Texture& flame() const { return flame_[latest_]; }

private:
    void measure_motion(const RenderContext& context, const World& world);
    void step(const RenderContext& context, float ticks, const Shockwaves& shockwaves, const DustClouds& dust);

    using Kind = gl::Texture::Kind;
    gl::Program program_{"quad.vert", "vapor.frag"};
    gl::Texture motion_{Kind::Colors};
    gl::Texture grain_{Kind::Colors};
    std::array<gl::Texture, 2> smoke_{gl::Texture(Kind::Colors), gl::Texture(Kind::Colors)};
    std::array<gl::Texture, 2> flame_{gl::Texture(Kind::Colors), gl::Texture(Kind::Colors)};
    std::size_t latest_ = 0;
    Rect cells_;  ///< The cells that the latest textures cover.
    bool has_past_ = false;
};

}  // namespace scree
