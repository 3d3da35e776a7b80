#include "render/atom_texture.hpp"

#include <utility>

namespace scree {

AtomTexture::Changes AtomTexture::update(const World& world, const Camera& camera, const CellSource* source) {
    const Grid& grid = world.grid;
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

    if (source != nullptr) {
        source->fill(texture_, cells().corner(), stride, nullptr);
        std::ranges::fill(revisions_, UINT64_MAX);
        return {static_cast<int>(revisions_.size()), Rect::sized({}, texture_.size())};
    }

    Changes changes;
    auto uploaded = revisions_.begin();
    chunks.for_each([&](Point position) {
        const Chunk& chunk = grid.chunk(position);
        const std::uint64_t revision = grid.revision_of(chunk);
        if (std::exchange(*uploaded++, revision) == revision) return;
        upload(chunk, position - chunks.corner(), *world.materials);
        const int side = chunk_size / stride;
        const Rect texels = Rect::sized((position - chunks.corner()) * side, {side, side});
        changes.texels = changes.chunks++ == 0 ? texels : changes.texels.joined(texels);
    });
    return changes;
}

void AtomTexture::upload(const Chunk& chunk, Point slot, const MaterialTable& materials) const {
    const int side = chunk_size / stride_;
    std::array<AtomTexel, chunk_area> texels;
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
            texels[y * side + x] = texel_of(chunk.cells.get(Point{x, y} * stride_), materials);
    texture_.upload(Rect::sized(slot * side, {side, side}), texels.data());
}

}  // namespace scree
