#include "render/lighting.hpp"

namespace scree {

void Lighting::update(const RenderContext& context, const gl::Texture& flames, bool is_urgent) {
    const bool is_full = context.style().quality == Quality::Full;
    const int most_blocks = is_full ? 40'000 : 16'000;
    const Point texels = context.atoms.texture().size();
    int block = 4;
    while (texels.x * texels.y > most_blocks * block * block) block *= 2;

    // A cascade's texture is divided into tiles, one for each group of directions. The size is padded to a
    // multiple of the largest number of tiles along a side.
    const int tiles = 1 << (cascades_.size() - 1);
    const auto padded = [&](int length) { return (length + block * tiles - 1) / (block * tiles) * tiles; };
    const Point size{padded(texels.x), padded(texels.y)};
    scale_ = {1 / static_cast<float>(size.x * block), 1 / static_cast<float>(size.y * block)};
    const bool does_all = is_full || is_urgent || scene_.size() != size;

    // Unless all passes run at once, one update of the lighting is spread over four frames.
    const auto is_due = [&, turn = ++frames_ % 4](int part) { return does_all || turn == part; };
    if (is_due(0)) {
        context.start(emit_, size, scene_);
        emit_.set("colors", context.colors, RenderContext::first_free_unit);
        emit_.set("flames", flames, RenderContext::first_free_unit + 1);
        emit_.set("block", static_cast<float>(block));
        RenderContext::fill(Rect::sized({}, size));
        scene_.generate_mipmaps();
    }
    if (is_due(1)) cast(context, 3, size, block);
    if (is_due(2)) cast(context, 2, size, block);
    if (!is_due(3)) return;
    cast(context, 1, size, block);
    cast(context, 0, size, block);

    context.start(seep_, size, seeped_);
    seep_.set("light", in_air(), RenderContext::first_free_unit);
    seep_.set("cascade_size", to_vec(size));
    RenderContext::fill(Rect::sized({}, size));
}

void Lighting::cast(const RenderContext& context, int level, Point size, int block) {
    const bool is_last = level + 1 == std::ssize(cascades_);
    context.start(cascade_, size, cascades_[level]);
    cascade_.set("scene", scene_, RenderContext::first_free_unit);
    cascade_.set("farther", is_last ? scene_ : cascades_[level + 1], RenderContext::first_free_unit + 1);
    cascade_.set("cascade_size", to_vec(size));
    cascade_.set("level", static_cast<float>(level));
    cascade_.set("is_last", is_last ? 1.0F : 0.0F);
    cascade_.set("block_cells", static_cast<float>(block * context.atoms.cells_per_texel()));
    RenderContext::fill(Rect::sized({}, size));
}

}  // namespace scree
