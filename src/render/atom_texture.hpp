#pragma once

#include <vector>

#include "scree/render/camera.hpp"
#include "scree/render/cell_source.hpp"
#include "scree/render/gl.hpp"
#include "scree/world/grid.hpp"
#include "scree/world/world.hpp"

namespace scree {

/// An atom as the shaders see it: its material, its shade, its state, and the high byte of its heat.
using AtomTexel = std::array<std::uint8_t, 4>;

inline AtomTexel texel_of(const Atom& atom, const MaterialTable& materials) {
    const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };

    const Material& material = materials[atom.material];
    if (!material.keeps_color && !atom.is_painted())
        return {atom.material, shown_shade(atom, material), atom.state, byte(atom.heat >> 8)};
    // A tinted atom sets the top bit of the shade byte. Its RGB565 color takes the place of the shade, the
    // stage, and the three lowest bits of the heat. Paint is darkened by the shade, so that a little of the
    // pattern shows.
    const float darkening =
        material.keeps_color ? 0 : 0.16F * static_cast<float>(shown_shade(atom, material)) / brightest_shade;
    const auto [red, green, blue] = mixed(atom.extras.tint, {}, darkening);
    const int tint = (red >> 3) << 11 | (green >> 2) << 5 | blue >> 3;
    return {atom.material, byte(128 | tint >> 9), Atom::state_of(atom.mode(), (tint >> 3) & Atom::stage_mask),
            byte((tint & 7) << 5 | std::max(0, atom.heat >> 10))};
}

/// A texture of the atoms in the chunks that are in view. When cells are smaller than pixels it skips some, so
/// that its size is bounded by the window's and not by the world's.
class AtomTexture {
public:
    struct Changes {
        int chunks = 0;
        Rect texels;  ///< The bounding box of the texels that changed.
    };

    /// Uploads the chunks that have changed or come into view. If there is a `source`, that fills all of them
    /// instead.
    Changes update(const World& world, const Camera& camera, const CellSource* source);
    void forget() { chunks_ = {}; }

    const gl::Texture& texture() const { return texture_; }
    Rect cells() const { return Rect::sized(chunks_.corner() * chunk_size, chunks_.size() * chunk_size); }
    int cells_per_texel() const { return stride_; }

private:
    void upload(const Chunk& chunk, Point slot, const MaterialTable& materials) const;

    gl::Texture texture_{gl::Texture::Kind::Integers};
    Rect chunks_;
    int stride_ = 1;
    std::vector<std::uint64_t> revisions_;
};

}  // namespace scree
