#include "render/atom_texture.hpp"

#include <utility>

namespace scree {

int AtomTexture::update(const Grid& grid, const Camera& camera) {
    constexpr float smallest_texel = 0.7F;  // in pixels
    int stride = 1;
    while (stride < chunk_size && camera.pixels_per_cell() * static_cast<float>(stride) < smallest_texel)
        stride *= 2;
    const Rect chunks = chunks_of(camera.visible_cells());
    if (chunks != chunks_ || stride != stride_) {
        chunks_ = chunks;
        stride_ = stride;
        texture_.resize(chunks.size() * (chunk_size / stride));
        revisions_.assign(static_cast<std::size_t>(chunks.width()) * chunks.height(), UINT64_MAX);
    }

    int uploads = 0;
    auto uploaded = revisions_.begin();
    chunks.for_each([&](Point position) {
        const Chunk& chunk = grid.chunk(position);
        const std::uint64_t revision = grid.revision_of(chunk);
        if (std::exchange(*uploaded++, revision) == revision) return;
        upload(chunk, position - chunks.corner());
        ++uploads;
    });
    return uploads;
}

void AtomTexture::upload(const Chunk& chunk, Point slot) const {
    const int side = chunk_size / stride_;
    std::array<AtomTexel, chunk_area> texels;
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x) texels[y * side + x] = texel_of(chunk.cells.get(Point{x, y} * stride_));
    texture_.upload(Rect::sized(slot * side, {side, side}), texels.data());
}

}  // namespace scree
