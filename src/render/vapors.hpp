#pragma once

#include "render/shocks.hpp"
#include "render/stage.hpp"

namespace scree {

/// Smoke and flames as volumes, and the motion of air and liquid that they and the ripples follow.
class Vapors {
public:
    void forget() { has_past_ = false; }
    /// With no past, it runs until it looks as if it had one.
    void advance(const Stage& stage, const World& world, float ticks, const Shocks& shocks);

    const gl::Texture& motion() const { return motion_; }
    const gl::Texture& grain() const { return grain_; }
    const gl::Texture& smoke() const { return smoke_[latest_]; }
    const gl::Texture& flame() const { return flame_[latest_]; }

private:
    void measure_motion(const Stage& stage, const World& world);
    void step(const Stage& stage, float ticks, const Shocks& shocks);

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
