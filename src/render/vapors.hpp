#pragma once

#include "render/context.hpp"
#include "render/shockwaves.hpp"

namespace scree {

/// Smoke and flames as volumes, and the motion of air and liquid that they and the ripples follow.
class Vapors {
public:
    void forget() { has_past_ = false; }
    /// With no past, it runs until it looks as if it had one.
    void advance(const RenderContext& context, const World& world, float ticks, const Shockwaves& shockwaves);

    const gl::Texture& motion() const { return motion_; }
    const gl::Texture& grain() const { return grain_; }
    const gl::Texture& smoke() const { return smoke_[latest_]; }
    const gl::Texture& flame() const { return flame_[latest_]; }

private:
    void measure_motion(const RenderContext& context, const World& world);
    void step(const RenderContext& context, float ticks, const Shockwaves& shockwaves);

    using Kind = gl::Texture::Kind;
    gl::Program program_{"quad.vert", "vapor.frag"};
    gl::Texture motion_{Kind::Colors};
    gl::Texture grain_{Kind::Colors};
    std::array<gl::Texture, 2> smoke_{gl::Texture(Kind::Colors), gl::Texture(Kind::Colors)};
    std::array<gl::Texture, 2> flame_{gl::Texture(Kind::Colors), gl::Texture(Kind::Colors)};
    std::size_t latest_ = 0;
    Rect cells_;  ///< that the latest cover
    bool has_past_ = false;
};

}  // namespace scree
