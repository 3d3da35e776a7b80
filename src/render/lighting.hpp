#pragma once

#include "render/context.hpp"

namespace scree {

/// Global illumination from the sky and from all that glows, by the method of radiance cascades.
class Lighting {
public:
    /// Updates the light textures. Below full quality the work is spread over four calls, unless it
    /// `is_urgent`.
    void update(const RenderContext& context, const gl::Texture& flames, bool is_urgent);

    const gl::Texture& in_air() const { return cascades_.front(); }
    const gl::Texture& on_solids() const { return seeped_; }
    /// Returns the factor from texels of the atom texture to texture coordinates of the two light textures.
    Vec2 scale() const { return scale_; }

private:
    void cast(const RenderContext& context, int level, Point size, int block);

    using Kind = gl::Texture::Kind;
    gl::Program emit_{"quad.vert", "emit.frag"};
    gl::Program cascade_{"quad.vert", "cascade.frag"};
    gl::Program seep_{"quad.vert", "seep.frag"};
    gl::Texture scene_{Kind::Mipmapped};
    std::array<gl::Texture, 4> cascades_{gl::Texture(Kind::Colors), gl::Texture(Kind::Colors),
                                         gl::Texture(Kind::Colors), gl::Texture(Kind::Colors)};
    gl::Texture seeped_{Kind::Colors};
    Vec2 scale_;
    int frames_ = 0;
};

}  // namespace scree
