#pragma once

#include <vector>

#include "scree/render/camera.hpp"
#include "scree/render/cell_source.hpp"
#include "scree/render/gl.hpp"
#include "scree/world/grid.hpp"
#include "scree/world/world.hpp"

namespace scree {

/// What the shaders are told of an atom.
using AtomTexel = std::array<std::uint8_t, 4>;

inline AtomTexel texel_of(const Atom& atom, const MaterialTable& materials) {
    const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };

    const Material& material = materials[atom.material];
    if (!material.keeps_color && !atom.is_painted())
        return {atom.material, shown_shade(atom, material), atom.state, byte(atom.heat >> 8)};
    // Sixteen bits of color take the place of the shade, the stage, and the heat's lower bits. Paint lets a
    // little of the pattern show.
    const float darkening =
        material.keeps_color ? 0 : 0.16F * static_cast<float>(shown_shade(atom, material)) / brightest_shade;
    const auto [red, green, blue] = mixed(atom.extras.tint, {}, darkening);
    const int tint = (red >> 3) << 11 | (green >> 2) << 5 | blue >> 3;
    return {atom.material, byte(128 | tint >> 9), Atom::state_of(atom.mode(), (tint >> 3) & Atom::stage_mask),
            byte((tint & 7) << 5 | std::max(0, atom.heat >> 10))};
}

/// The chunks that are in view. When cells are smaller than pixels it skips some, so that its size is
/// bound by the window's and never by the world's.
class AtomTexture {
public:
    struct Changes {
        int chunks = 0;
        Rect texels;  ///< the box around them
    };

    /// Uploads the chunks that have changed or come into view, or has the source fill them all.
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
