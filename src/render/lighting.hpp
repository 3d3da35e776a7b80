#pragma once

#include "render/context.hpp"

namespace scree {

/// Global illumination from the sky and from all that glows, by the method of radiance cascades.
class Lighting {
public:
    /// Updates the light textures. Below full quality the work is spread over four calls, unless it
    /// `is_urgent`.
    void update(const RenderContext& context, const gl::Texture& flames, const gl::Texture& backdrop,
                bool is_urgent);

    /// The light in air and in transparent matter. It has a texel for each 2 x 2 of the atom texture.
    const gl::Texture& in_air() const { return gathered_; }
    const gl::Texture& on_solids() const { return seeped_; }
    /// Returns the factor from texels of the atom texture to texture coordinates of `on_solids`.
    Vec2 scale() const { return scale_; }

private:
    void reduce_to_blocks(const RenderContext& context, const gl::Texture& flames, const gl::Texture& backdrop,
                          Point size, int block);
    void bounce(const RenderContext& context, Point size);
    void spread_to_cells(const RenderContext& context, const gl::Texture& backdrop, Point size, int block);
    void cast(const RenderContext& context, int level, Point size, int block);

    using Kind = gl::Texture::Kind;
    gl::Program emit_{"quad.vert", "emit.frag"};
    gl::Program release_{"quad.vert", "release.frag"};
    gl::Program cascade_{"quad.vert", "cascade.frag"};
    gl::Program bounce_{"quad.vert", "bounce.frag"};
    gl::Program seep_{"quad.vert", "seep.frag"};
    gl::Program gather_{"quad.vert", "gather.frag"};
    gl::Texture blocks_{Kind::Colors};
    gl::Texture facings_{Kind::Colors};
    gl::Texture scene_{Kind::Mipmapped};
    std::array<gl::Texture, 4> cascades_{gl::Texture(Kind::Colors), gl::Texture(Kind::Colors),
                                         gl::Texture(Kind::Colors), gl::Texture(Kind::Colors)};
    std::array<gl::Texture, 2> bounced_{gl::Texture(Kind::Colors), gl::Texture(Kind::Colors)};
    gl::Texture seeped_{Kind::Colors};
    gl::Texture gathered_{Kind::Colors};
    Vec2 scale_;
    int frames_ = 0;
};

}  // namespace scree
