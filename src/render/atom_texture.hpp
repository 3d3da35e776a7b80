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

/// Returns the texel of an atom that is shown in a color of its own. It has the top bit of the shade byte set.
/// The color, in RGB565, takes the place of the shade, the stage, and the three lowest bits of the heat.
inline AtomTexel tinted_texel(const Atom& atom, Color color) {
    const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
    const int tint = (color.red >> 3) << 11 | (color.green >> 2) << 5 | color.blue >> 3;
    return {atom.material, byte(128 | tint >> 9), Atom::state_of(atom.mode(), (tint >> 3) & Atom::stage_mask),
            byte((tint & 7) << 5 | std::max(0, atom.heat >> 10))};
}

inline AtomTexel texel_of(const Atom& atom, const MaterialTable& materials) {
    const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };

    const Material& material = materials[atom.material];
    // A burning atom shows how far it has burnt, which a stain would hide.
    const bool is_stained = atom.extras.coat == Coat::Stain && atom.mode() != Mode::Burning;
    if (!material.keeps_color && !atom.is_painted() && !is_stained)
        return {atom.material, shown_shade(atom, material), atom.state, byte(atom.heat >> 8)};
    // Paint is darkened by the shade, so that a little of the pattern shows.
    const float darkening = atom.is_painted() && !material.keeps_color
                                ? 0.16F * static_cast<float>(shown_shade(atom, material)) / brightest_shade
                                : 0;
    return tinted_texel(atom, mixed(atom.extras.tint, {}, darkening));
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
    /// instead. With `resamples_bodies`, turned bodies are drawn by a true rotation.
    Changes update(const World& world, const Camera& camera, const CellSource* source, bool resamples_bodies);
    void forget() { chunks_ = {}; }

    const gl::Texture& texture() const { return texture_; }
    Rect cells() const { return Rect::sized(chunks_.corner() * chunk_size, chunks_.size() * chunk_size); }
    bool may_show_liquid() const { return std::ranges::count(liquid_chunks_.values(), 1) > 0; }
    int cells_per_texel() const { return stride_; }

private:
    /// What a chunk's texels were made from.
    struct Version {
        std::uint64_t revision = UINT64_MAX;
        std::vector<Placement> turned_bodies;

        friend bool operator==(const Version&, const Version&) = default;
    };

    Raster<std::vector<const Body*>> find_turned_bodies(const World& world) const;
    bool upload(const World& world, Point position, std::span<const Body* const> turned_bodies) const;

    gl::Texture texture_{gl::Texture::Kind::Integers};
    Rect chunks_;
    int stride_ = 1;
    Raster<Version> versions_;
    Bitmap liquid_chunks_;
};

}  // namespace scree
