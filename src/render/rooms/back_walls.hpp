#pragma once

#include "render/atom_texture.hpp"
#include "render/rooms/ruins.hpp"

namespace scree {

/// The texture of the rooms' back walls, which has a texel for each texel of the atom texture. A texel has the
/// wall's color, and in its alpha the wall's pattern with the flags below. It is all zero outdoors.
class BackWalls {
public:
    static constexpr std::uint8_t wall_flag = 128;
    static constexpr std::uint8_t sun_flag = 64;
    static constexpr std::uint8_t ruin_flag = 32;

    /// Finds the rooms again if the terrain has changed, and returns the texels that have. While `ticks` pass,
    /// a wall that has lost its room crumbles from the top, and damage leaves a ruin of it. After an edit of a
    /// paused world, it goes at once.
    Rect update(const World& world, const AtomTexture& atoms, float ticks);
    void forget() {
        terrain_.forget();
        cells_ = {};
    }
    void note(const Event& event) { damage_.note(event); }

    const gl::Texture& texture() const { return texture_; }

private:
    /// Moves what is shown to a new view, so that ruins outlast a move of the camera.
    void reframe(const AtomTexture& atoms);
    void paint_rooms(const World& world);
    void paint_ruins();
    /// Shows the wanted walls, and lets those that are no longer wanted crumble by a step. Returns the texels
    /// that changed.
    Rect show(bool crumbles);

    gl::Texture texture_{gl::Texture::Kind::Integers};
    TerrainMasks terrain_;
    RecentDamage damage_;
    Rect cells_;
    Raster<AtomTexel> wanted_;
    Raster<AtomTexel> shown_;
    bool has_ruins_ = false;
    bool is_crumbling_ = false;
    int steps_crumbled_ = 0;
    bool has_time_passed_ = false;  ///< since the terrain was last read
    float ticks_waited_ = 0;
    Random random_{1};
};

}  // namespace scree
